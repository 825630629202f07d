/** What a node's card says, and how large that makes it in each style. */

import { holdsRows, isLiving } from "./scene.js";
import { TEXT_FONT, TITLE_FONT, wrapped } from "./text.js";

/** @import { SceneNode, Words } from "./scene.js" */
/** @import { Style } from "./styles.js" */
/** @import { Wrapped } from "./text.js" */

export const TITLE_LINE = 17;
export const TEXT_LINE = 15;
export const PADDING = 7;
export const BAR_HEIGHT = 4;
export const HISTOGRAM_HEIGHT = 32;
export const STUB_HEIGHT = 16;
const HISTOGRAM_WIDTH = 104;
const NARROWEST_CARD = 42;
const WIDEST_PILE = 120;
const WIDEST_DETAIL = 240; // a line of counts names several classes

/**
 * @typedef {object} Box  A node's size and text. A mark has only its colour, and no text.
 * @property {boolean} isMark
 * @property {boolean} hasPile  Whether it needs room for dots.
 * @property {number} width
 * @property {number} height  With a bar of its classes. Its dots may add to this.
 * @property {Wrapped} title
 * @property {string[]} lines  Under the title or, if it is inline, beside it.
 * @property {Wrapped} label  On the branch into it.
 * @property {Wrapped} stub  How many nodes are folded into it.
 */

/** @type {Wrapped} */
const NO_TEXT = { lines: [], width: 0 };

/**
 * Return the size of a node's card. One that `isSteady` has the same size in every frame.
 * @param {SceneNode} node
 * @param {Style} style
 * @param {Words} words
 * @param {boolean} isSteady
 * @returns {Box}
 */
export function measureCard(node, style, words, isSteady) {
  const { question, answer, rows, details, dots, distribution } = node.card;
  const decided = node.showsAnswer ? answer : question;
  const names = isSteady ? [question, node.canBeLeaf ? answer : ""] : [decided];
  const titles = [decided, ...names].map((text) => wrapped(text, TITLE_FONT, style.widest));
  const titleWidth = Math.max(...titles.map(({ width }) => width));
  const titleHeight = TITLE_LINE * Math.max(1, ...titles.map(({ lines }) => lines.length));
  const texts = {
    isMark: false,
    hasPile: isSteady || holdsRows(node),
    title: node.state === "waiting" ? wrapped("?", TITLE_FONT) : titles[0],
    label: wrapped(branchLabel(node, words), TEXT_FONT, style.widest),
    stub: wrapped(stubText(node, words), TEXT_FONT),
  };
  if (style.isInline) {
    // A class called 1 and its 54 rows must not read as 154 rows.
    const beside = [decided, ...names].some((name) => /\d$/.test(name)) ? `· ${rows}` : rows;
    const width = titleWidth + wrapped(beside, TEXT_FONT).width + 3 * PADDING;
    const barHeight = style.direction === "list" ? 0 : BAR_HEIGHT + 2;
    return { ...texts, lines: [beside], width, height: titleHeight + 3 + barHeight };
  }

  const under = [rows, ...details].map((text) => wrapped(text, TEXT_FONT, WIDEST_DETAIL));
  const lines = under.flatMap((each) => each.lines);
  const widths = [NARROWEST_CARD - 2 * PADDING, titleWidth, ...under.map(({ width }) => width)];
  let height = titleHeight + TEXT_LINE * lines.length + BAR_HEIGHT + 9;
  if (style.widensForDots && texts.hasPile)
    widths.push(Math.min(WIDEST_PILE, 11 * Math.sqrt(dots.length)));
  if (distribution && (isSteady || node.state === "split")) {
    widths.push(HISTOGRAM_WIDTH, wrapped(distribution.ends?.join("  ") ?? "", TEXT_FONT).width);
    height += HISTOGRAM_HEIGHT + (distribution.ends ? TEXT_LINE : 0) - BAR_HEIGHT;
  }
  return { ...texts, lines, width: Math.ceil(Math.max(...widths)) + 2 * PADDING, height };
}

/**
 * @param {number} diameter
 * @returns {Box}
 */
export function measureMark(diameter) {
  const texts = { title: NO_TEXT, lines: [], label: NO_TEXT, stub: NO_TEXT };
  return { isMark: true, hasPile: false, width: diameter, height: diameter, ...texts };
}

/**
 * The room that a label takes, with its margins.
 * @param {Wrapped} label
 */
export function labelSize({ lines, width }) {
  if (!lines.length) return { width: 0, height: 0 };
  return { width: width + 6, height: TEXT_LINE * lines.length + 3 };
}

/**
 * Return all that a node's picture says, in words.
 * @param {SceneNode} node
 * @param {Words} words
 */
export function describeNode(node, words) {
  const { card, state } = node;
  const [form, name] = node.showsAnswer ? [words.leaf, card.answer] : [words.asks, card.question];
  const parts = [
    state === "pruned" && words.pruned,
    state === "waiting" ? words.waiting : form.replace("#", () => name),
    ...card.tip.split("\n"),
    card.isManual && words.manual,
    stubText(node, words),
  ];
  return parts.filter(Boolean).join(words.separator);
}

/**
 * @param {SceneNode} node
 * @param {Words} words
 */
export function stubText(node, words) {
  if (!node.hidden || !isLiving(node)) return "";
  if (node.hidden === 1) return words.foldedOne;
  return words.folded.replace("#", node.hidden.toLocaleString("en"));
}

/**
 * @param {SceneNode} node
 * @param {Words} words
 */
function branchLabel({ parent, skipsLevels, depth, card }, words) {
  if (!parent) return "";
  return skipsLevels ? words.skipped.replace("#", String(depth - parent.depth)) : card.edge;
}
