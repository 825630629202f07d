/**
 * Shows HTML that `markup.tag` has escaped. An element whose `data-key` was there before is kept,
 * so that the style sheet can glide it to its new place and size.
 */

/**
 * @param {Element} shown
 * @param {Element} wanted
 */
function updateElement(shown, wanted) {
  for (const { name, value } of wanted.attributes) {
    if (shown.getAttribute(name) !== value) shown.setAttribute(name, value);
  }
  if (!wanted.children.length) {
    if (shown.textContent !== wanted.textContent) shown.textContent = wanted.textContent;
    return;
  }
  const old = new Map([...shown.children].map((child) => [child.dataset.key, child]));
  for (const child of [...wanted.children]) {
    const kept = old.get(child.dataset.key);
    old.delete(child.dataset.key);
    if (kept) updateElement(kept, child);
    else shown.append(child);
  }
  for (const child of old.values()) child.remove();
}

/**
 * @param {HTMLElement} box
 * @param {string} markup  One element, as `round_plots.py` makes it.
 */
export function showPlots(box, markup) {
  const template = document.createElement("template");
  template.innerHTML = markup;
  updateElement(box, template.content.firstElementChild);
}
