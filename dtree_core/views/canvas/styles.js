/** The ways to draw a labelled tree, from the best to the last resort. */

/**
 * @typedef {object} Style
 * @property {"down" | "across" | "list"} direction
 * @property {number} widest  Longer text is wrapped.
 * @property {boolean} [isInline]  A card has its name and its rows on one line.
 * @property {boolean} [widensForDots]
 * @property {number} [slack]  The height that each level must have to spare, for dots and branches.
 * @property {number} [airiness]  How many times the width of its leaves the tree may take.
 */

const SLACK = 17;

/** @type {Style[]} */
export const EASY_STYLES = [
  { direction: "down", widest: 170, slack: SLACK, widensForDots: true },
  { direction: "down", widest: 170, slack: SLACK },
  { direction: "down", widest: 170, slack: SLACK, isInline: true },
  { direction: "down", widest: 100, slack: SLACK },
  { direction: "down", widest: 60, slack: SLACK },
];
/** @type {Style[]} */
export const TIGHT_STYLES = [
  { direction: "down", widest: 170, isInline: true },
  { direction: "down", widest: 170 },
  { direction: "down", widest: 100 },
  { direction: "down", widest: 60 },
];
/** @type {Style[]} */
const ACROSS_STYLES = [
  { direction: "across", widest: 170 },
  { direction: "across", widest: 100 },
  { direction: "across", widest: 300, isInline: true },
];
/** @type {Style[]} */
export const LIST_STYLES = [
  { direction: "list", widest: Infinity, isInline: true },
  { direction: "list", widest: 220, isInline: true },
  { direction: "list", widest: 150, isInline: true },
  { direction: "list", widest: 90, isInline: true },
];
export const STYLES = [...EASY_STYLES, ...TIGHT_STYLES, ...ACROSS_STYLES, ...LIST_STYLES];
