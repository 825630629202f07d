/** Draws one node into its group: a card with its text or, in a tree's shape, a mark. */

import {
  BAR_HEIGHT,
  HISTOGRAM_HEIGHT,
  labelSize,
  PADDING,
  STUB_HEIGHT,
  stubText,
  TEXT_LINE,
  TITLE_LINE,
} from "./cards.js";
import { set, svg } from "./dom.js";

/** @import { Style } from "./styles.js" */
/** @import { Place } from "./levels.js" */
/** @import { Card, SceneNode, Words } from "./scene.js" */

/**
 * @typedef {object} Painting  All that decides how a node looks.
 * @property {SceneNode} node
 * @property {Place} place
 * @property {Style} style
 * @property {number} pile  The height of its dots; 0 if it shows a bar instead.
 * @property {Words} words
 */

/**
 * Draw a node, with the origin at the middle of its top edge.
 * @param {SVGElement} group
 * @param {Painting} painting
 */
export function paintNode(group, painting) {
  const { node, place, words } = painting;
  const { card, state } = node;
  const name = state === "waiting" ? "?" : node.showsAnswer ? card.answer : card.question;
  const tip = [name, card.tip, card.isManual && words.manual].filter(Boolean).join("\n");
  group.replaceChildren();
  group.style.setProperty("--class", card.colour);
  set(group, { "data-mark": place.box.isMark, "data-empty": card.share === 0 });
  svg(group, "title", {}, tip);
  (place.box.isMark ? paintMark : paintCard)(group, painting);
}

/**
 * Draw the label on the branch into a node, with the same origin.
 * @param {SVGElement} group
 * @param {Painting} painting
 */
export function paintLabel(group, { node, place }) {
  const { lines } = place.box.label;
  const { x, y } = place.label;
  const { width, height } = labelSize(place.box.label);
  group.replaceChildren();
  if (!lines.length) return;
  svg(group, "title", {}, node.card.tip.split("\n")[0]);
  svg(group, "rect", { x: x - width / 2, y, width, height, rx: 4 });
  lines.forEach((line, i) => {
    svg(group, "text", { x, y: y + 12.5 + TEXT_LINE * i }, line);
  });
}

/**
 * @param {SVGElement} group
 * @param {Painting} painting
 */
function paintMark(group, { node, place, words }) {
  const { width, height } = place.box;
  const outline = { x: -width / 2, y: 0, width, height, rx: width / 2 };
  svg(group, "rect", { class: boxClass(node), ...outline });
  svg(group, "circle", { class: "halo", cy: height / 2, r: width / 2 + 6 });
  if (!stubText(node, words)) return;
  const stub = svg(group, "g", { class: "stub", "data-stub": node.id });
  svg(stub, "title", {}, stubText(node, words));
  svg(stub, "path", { d: `M0,${height - 1}l3.5,5h-7z` });
}

/**
 * @param {SVGElement} group
 * @param {Painting} painting
 */
function paintCard(group, { node, place, style, pile, words }) {
  const { card, state } = node;
  const { box, tray } = place;
  const isList = style.direction === "list";
  const added = isList ? 0 : Math.max(0, pile - BAR_HEIGHT);
  const [left, height] = [-box.width / 2, box.height + added];
  const outline = { x: left, y: 0, width: box.width, height, rx: style.isInline ? 6 : 8 };
  svg(group, "rect", { class: boxClass(node), ...outline });

  let foot = 0;
  if (style.isInline) {
    const right = isList ? tray.x - PADDING : -left - PADDING;
    box.title.lines.forEach((line, i) => {
      svg(group, "text", { class: "title start", x: left + PADDING, y: 15 + TITLE_LINE * i }, line);
    });
    svg(group, "text", { class: "line end", x: right, y: 15 }, box.lines[0]);
  } else {
    for (const line of box.title.lines) {
      foot += TITLE_LINE;
      svg(group, "text", { class: "title", y: foot + 0.5 }, line);
    }
    for (const line of box.lines) {
      foot += TEXT_LINE;
      svg(group, "text", { class: "line", y: foot + 0.5 }, line);
    }
  }

  if (card.distribution && state === "split" && !style.isInline) {
    paintHistogram(group, card.distribution, tray.x, foot + 6, tray.width);
  } else if (!pile && card.share) {
    const y = isList ? (box.height - BAR_HEIGHT) / 2 : tray.y;
    const bar = { x: tray.x, y, width: tray.width, height: BAR_HEIGHT };
    svg(group, "rect", { class: "track", ...bar });
    paintBar(group, card.bar, bar);
  }
  if (box.stub.width) paintStub(group, node, place, added, words);
  if (card.isManual && state !== "waiting") {
    svg(group, "circle", { class: "manual", cx: -left - 1, cy: 1, r: 8 });
    svg(group, "path", { class: "pencil", d: `M${-left - 5},5l.7,-2.8l5,-5l2.1,2.1l-5,5z` });
  }
}

/** @param {SceneNode} node */
function boxClass({ showsAnswer, state }) {
  return showsAnswer && state !== "waiting" ? "box tinted" : "box";
}

/**
 * @param {SVGElement} group
 * @param {Card["bar"]} parts
 * @param {{x: number, y: number, width: number, height: number}} bar
 */
function paintBar(group, parts, { x, y, width, height }) {
  for (const [fill, share] of parts) {
    svg(group, "rect", { class: "part", x, y, width: width * share, height, fill });
    x += width * share;
  }
}

/**
 * @param {SVGElement} group
 * @param {Card["distribution"]} distribution
 * @param {number} left
 * @param {number} top
 * @param {number} width
 */
function paintHistogram(group, { bars, cuts, ends }, left, top, width) {
  const [step, floor] = [width / bars.length, top + HISTOGRAM_HEIGHT - 1];
  const inset = Math.min(3, step / 10);
  bars.forEach((parts, index) => {
    let y = floor;
    for (const [fill, share] of parts) {
      const height = Math.max(1, share * (HISTOGRAM_HEIGHT - 3));
      y -= height;
      const x = left + index * step + inset;
      svg(group, "rect", { class: "bin", x, y, width: step - 2 * inset, height, fill });
    }
  });
  for (const index of cuts) {
    svg(group, "path", { class: "cut", d: `M${left + index * step},${top}V${floor + 2}` });
  }
  if (!ends) return;
  svg(group, "text", { class: "line start", x: left, y: floor + 14 }, ends[0]);
  svg(group, "text", { class: "line end", x: left + width, y: floor + 14 }, ends[1]);
}

/**
 * @param {SVGElement} group
 * @param {SceneNode} node
 * @param {Place} place
 * @param {number} added  What the dots add to the card's height.
 * @param {Words} words
 */
function paintStub(group, node, place, added, words) {
  const stub = svg(group, "g", { class: "stub", "data-stub": node.id });
  const [x, y] = [place.stub.x, place.stub.y + added];
  const width = labelSize(place.box.stub).width + 4;
  svg(stub, "title", {}, stubText(node, words));
  svg(stub, "rect", { x: x - width / 2, y, width, height: STUB_HEIGHT, rx: STUB_HEIGHT / 2 });
  svg(stub, "text", { x, y: y + 12.3 }, place.box.stub.lines[0]);
}
