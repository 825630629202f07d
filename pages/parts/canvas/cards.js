/** A node's picture: a card with its text or, where there is no room, a chip of its colours. */

import { set, svg } from "./dom.js";

const TITLE_FONT = "600 15px";
const TEXT_FONT = "13px";
const WIDEST_TEXT = 150;
const WIDEST_LINE = 240; // of counts, which name several classes
const MOST_LETTERS = 80;
const PADDING = 9;
const NARROWEST_CARD = 46;
const CARD_HEIGHT = 45;
const LINE_HEIGHT = 16;
const BAR_HEIGHT = 4;
export const LABEL_HEIGHT = 18;

const ruler = document.createElement("canvas").getContext("2d");
const fitted = new Map();
let family = "sans-serif";

/** Measure in this font family from now on. */
export function useFont(name) {
  family = name;
  fitted.clear();
}

/** `text` on one line, and its width. A long one loses its middle: names often differ at the end. */
function fit(text, font, widest = WIDEST_TEXT) {
  const key = `${font} ${widest} ${text}`;
  if (!fitted.has(key)) {
    ruler.font = `${font} ${family}`;
    const letters = [...text.replace(/\s+/g, " ")];
    let shown = letters.join("");
    let kept = Math.min(letters.length, MOST_LETTERS);
    while (ruler.measureText(shown).width > widest) {
      const tail = Math.floor(--kept / 3);
      const ends = [letters.slice(0, kept - tail), letters.slice(letters.length - tail)];
      shown = ends.map((end) => end.join("").trim()).join("…");
    }
    fitted.set(key, { text: shown, width: Math.ceil(ruler.measureText(shown).width) });
  }
  return fitted.get(key);
}

function foldedText(actor, words) {
  if (actor.hidden === 1) return words.foldedOne;
  return words.folded.replace("#", actor.hidden.toLocaleString("en"));
}

/** The card's size, the same in every state, and the room it needs with its labels. */
export function measureCard(actor, words) {
  const { question, answer, rows, details, edge } = actor.look;
  const widths = [
    ...[question, answer].map((text) => fit(text, TITLE_FONT).width),
    ...[rows, ...details].map((text) => fit(text, TEXT_FONT, WIDEST_LINE).width),
  ];
  const width = Math.max(NARROWEST_CARD, Math.max(...widths) + 2 * PADDING);
  const labels = [edge, actor.state === "folded" ? foldedText(actor, words) : ""];
  const room = Math.max(width, ...labels.map((text) => fit(text, TEXT_FONT).width + PADDING));
  return { width, room, height: CARD_HEIGHT + LINE_HEIGHT * details.length };
}

function showsAnswer({ state, wasLeaf, look }) {
  return state === "leaf" || (state === "pruned" && (wasLeaf || !look.question));
}

/** All that the node's picture says, in words. */
export function describeNode(actor, words) {
  const { look, state } = actor;
  const [form, name] = showsAnswer(actor) ? [words.leaf, look.answer] : [words.asks, look.question];
  const parts = [
    state === "pruned" && words.pruned,
    state === "waiting" ? words.waiting : form.replace("#", () => name),
    ...look.tip.split("\n"),
    look.isOwn && words.own,
    actor.hidden && state !== "pruned" && foldedText(actor, words),
  ];
  return parts.filter(Boolean).join(words.separator);
}

/** Draw the node into its group, with the origin at the middle of its top edge. */
export function paintNode(group, actor, spot, words) {
  const { look, state } = actor;
  const isLeaf = showsAnswer(actor);
  const title = state === "waiting" ? "?" : isLeaf ? look.answer : look.question;
  const tip = [title, look.tip, look.isOwn && words.own].filter(Boolean).join("\n");
  const { width, height } = spot;
  const [left, radius] = [-width / 2, spot.isCard ? 8 : Math.min(3, width / 3)];
  const box = { x: left, y: 0, width, height, rx: radius };
  group.replaceChildren();
  group.style.setProperty("--class", look.colour);
  set(group, { "data-chip": !spot.isCard, "data-empty": look.flow === 0 });
  svg(group, "title", {}, tip);
  svg(group, "rect", { class: isLeaf ? "box tinted" : "box", ...box });
  if (actor.hidden && state !== "pruned") paintStub(group, actor, spot, words);
  if (!spot.isCard) {
    if (!isLeaf && state !== "waiting") paintBar(group, look.bar, box);
    return;
  }
  svg(group, "text", { class: "title", y: 17.5 }, fit(title, TITLE_FONT).text);
  [look.rows, ...look.details].forEach((line, i) => {
    const { text } = fit(line, TEXT_FONT, WIDEST_LINE);
    svg(group, "text", { class: "line", y: 32 + LINE_HEIGHT * i }, text);
  });
  const bar = { x: left + 7, y: height - 8.5, width: width - 14, height: BAR_HEIGHT };
  if (look.flow) svg(group, "rect", { class: "track", ...bar });
  paintBar(group, look.bar, bar);
  if (look.isOwn && state !== "waiting") {
    svg(group, "circle", { class: "own", cx: -left - 1, cy: 1, r: 8 });
    const pencil = `M${-left - 5},5l.7,-2.8l5,-5l2.1,2.1l-5,5z`;
    svg(group, "path", { class: "pencil", d: pencil });
  }
}

/** The label on the branch into a node. It sits just above the node, so two never meet. */
export function paintLabel(group, actor, spot) {
  group.replaceChildren();
  if (!actor.look.edge || !spot.isCard) return;
  const { text, width } = fit(actor.look.edge, TEXT_FONT);
  const [x, y] = [-width / 2 - 4, -LABEL_HEIGHT - 1];
  svg(group, "title", {}, actor.look.edge);
  svg(group, "rect", { x, y, width: width + 8, height: LABEL_HEIGHT - 1, rx: 5 });
  svg(group, "text", { y: y + 12.5 }, text);
}

function paintBar(group, parts, { x, y, width, height }) {
  for (const [fill, share] of parts) {
    svg(group, "rect", { class: "part", x, y, width: width * share, height, fill });
    x += width * share;
  }
}

function paintStub(group, actor, spot, words) {
  const stub = svg(group, "g", { class: "stub", "data-stub": actor.id });
  const [full, y] = [foldedText(actor, words), spot.height];
  svg(stub, "title", {}, full);
  if (spot.isCard) {
    const { text, width } = fit(full, TEXT_FONT);
    svg(stub, "rect", { x: -width / 2 - 4, y: y - 4, width: width + 8, height: 14, rx: 7 });
    svg(stub, "text", { y: y + 7.3 }, text);
  } else {
    svg(stub, "path", { d: `M0,${y}l${spot.width / 2},6h${-spot.width}z` });
  }
}
