/** Measures and wraps text in the page's font. Nothing is cut here: Python shortens long names. */

export const TITLE_FONT = "600 15px";
export const TEXT_FONT = "13px";
const LONGEST_WORD = 170; // pixels; a longer word is broken anywhere
// A line may end after a space, a hyphen, an underscore, a slash or a Chinese character.
const BREAK = /(?<=[\s_/]|\p{L}-|[\p{Script=Han}，、）])(?![，、）)])/u;

/** @typedef {{lines: string[], width: number}} Wrapped */

const ruler = document.createElement("canvas").getContext("2d");
/** @type {Map<string, Wrapped>} */
const wrappings = new Map();
let fontFamily = "sans-serif";

/**
 * Measure in this font family from now on.
 * @param {string} family
 */
export function useFont(family) {
  fontFamily = family;
  wrappings.clear();
}

/**
 * Return `text` in lines no wider than `widest`, unless a single word is.
 * @param {string} text
 * @param {string} font
 * @returns {Wrapped}
 */
export function wrapped(text, font, widest = Infinity) {
  const key = `${font} ${widest} ${text}`;
  if (!wrappings.has(key)) {
    ruler.font = `${font} ${fontFamily}`;
    const lines = linesOf(text, widest);
    wrappings.set(key, { lines, width: Math.max(0, ...lines.map(widthOf)) });
  }
  return wrappings.get(key);
}

/**
 * @param {string} text
 * @param {number} widest
 */
function linesOf(text, widest) {
  const words = text
    .split(BREAK)
    .flatMap((word) => (widthOf(word) > Math.max(widest, LONGEST_WORD) ? [...word] : [word]));
  /** @type {string[]} */
  const lines = [];
  for (const word of words.filter(Boolean)) {
    // A sign such as ≤ stays with its value.
    const mustJoin = /^[≤>=≠∈∉] $/.test(lines.at(-1));
    const fits = lines.length > 0 && widthOf(lines.at(-1) + word) <= widest;
    lines.push(mustJoin || fits ? lines.pop() + word : word);
  }
  return lines.map((line) => line.trim());
}

/** @param {string} line */
function widthOf(line) {
  return Math.ceil(ruler.measureText(line.trim()).width);
}
