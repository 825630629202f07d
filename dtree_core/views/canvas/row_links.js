/** Pointing at a dot lights its row in the page's table, and pointing at a row lights its dots. */

/**
 * A table takes part by giving its rows a `data-row-number`.
 * @param {SVGElement} layer  Holds the dots.
 * @param {AbortSignal} signal
 */
export function linkRows(layer, signal) {
  /** @type {Element[]} */
  let lit = [];
  /** @param {PointerEvent} event */
  const onPoint = (event) => {
    const target = /** @type {HTMLElement} */ (event.composedPath()[0]);
    const isDot = layer.contains(target);
    const number = isDot
      ? target.dataset.row?.split(".")[0]
      : target.closest?.("tr")?.dataset.rowNumber;
    for (const element of lit) element.removeAttribute("data-lit");
    lit = [];
    if (!number) return;
    const rows = [...document.querySelectorAll(`tr[data-row-number="${number}"]`)];
    lit = [...rows, ...layer.querySelectorAll(`[data-row="${number}"], [data-row^="${number}."]`)];
    for (const element of lit) element.setAttribute("data-lit", "");
    if (isDot && rows.length) reveal(rows[0]);
  };
  // A move between two dots stays inside the canvas's shadow root, so the document never hears it.
  for (const source of [document, layer.getRootNode()]) {
    source.addEventListener("pointerover", onPoint, { signal });
  }
}

/**
 * Scroll a row's own list, and never the page, until the row is in sight.
 * @param {Element} row
 */
function reveal(row) {
  const list = row.closest(":--tab, .list");
  if (!list) return;
  const [inner, outer] = [row.getBoundingClientRect(), list.getBoundingClientRect()];
  const isInSight = inner.top >= outer.top + inner.height && inner.bottom <= outer.bottom;
  if (!isInSight) list.scrollTop += inner.top - outer.top - outer.height / 2;
}
