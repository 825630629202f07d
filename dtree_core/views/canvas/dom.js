/** Making elements. Text only ever goes in through `textContent`, so users' text stays text. */

const SVG = "http://www.w3.org/2000/svg";

/** @typedef {Record<string, string | number | boolean | null>} Attributes */

/**
 * Set attributes; `null` and `false` remove one.
 * @template {Element} T
 * @param {T} element
 * @param {Attributes} attributes
 */
export function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    const text = value === null || value === false ? null : value === true ? "" : String(value);
    if (text === element.getAttribute(name)) continue; // setting it again would restyle the element
    if (text === null) element.removeAttribute(name);
    else element.setAttribute(name, text);
  }
  return element;
}

/** @type {(parent: Node, tag: string, attributes?: Attributes, text?: string) => any} */
export function html(parent, tag, attributes = {}, text = "") {
  return adopt(parent, document.createElement(tag), attributes, text);
}

/** @type {(parent: Node, tag: string, attributes?: Attributes, text?: string) => SVGElement} */
export function svg(parent, tag, attributes = {}, text = "") {
  return adopt(parent, document.createElementNS(SVG, tag), attributes, text);
}

function adopt(parent, element, attributes, text) {
  element.textContent = text;
  return parent.appendChild(set(element, attributes));
}

/**
 * Return a button that shows a 16×16 icon.
 * @param {Node} parent
 * @param {string} action
 * @param {string} path
 * @param {() => void} onClick
 */
export function iconButton(parent, action, path, onClick) {
  const button = html(parent, "button", { type: "button", "data-action": action });
  svg(svg(button, "svg", { viewBox: "0 0 16 16", "aria-hidden": "true" }), "path", { d: path });
  button.addEventListener("click", onClick);
  return button;
}

/** @type {(element: Element, text: string) => void} */
export function label(element, text) {
  set(element, { title: text, "aria-label": text });
}

/** @param {number[]} values */
export function sum(values) {
  return values.reduce((total, value) => total + value, 0);
}

/** @type {(value: number, low: number, high: number) => number} */
export function clamp(value, low, high) {
  return Math.max(low, Math.min(high, value));
}

/**
 * Return the number or fraction that was typed, on any keyboard; NaN if it is neither.
 * @param {string} typed
 */
export function numberFrom(typed) {
  const text = typed.normalize("NFKC").trim().replace(/[,。]/g, ".");
  const [, numerator = text, denominator = "1"] = text.match(/^(.+)\/(.+)$/) ?? [];
  return Number(numerator) / Number(denominator);
}
