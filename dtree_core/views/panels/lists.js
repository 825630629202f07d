/** Lists whose rows can be picked. Their HTML is what `markup.tag` has escaped. */

/**
 * Tell `onPick` of the `data-pick` of whatever is clicked, or chosen by key, inside `box`.
 * @param {HTMLElement} box
 * @param {(pick: string) => void} onPick
 */
export function listenForPicks(box, onPick) {
  box.onclick = ({ target }) => {
    const pick = target.closest("[data-pick]")?.dataset.pick;
    if (pick !== undefined) onPick(pick);
  };
  box.onkeydown = (event) => {
    if (event.key === "Enter" || event.key === " ") {
      event.preventDefault();
      event.target.click();
    }
  };
}

/**
 * Put `markup` in `box`. The focus stays on its row, and the list where it was scrolled to.
 * @param {HTMLElement} box
 * @param {string} markup
 * @returns {boolean}  Whether anything has changed.
 */
export function showList(box, markup) {
  if (box.shown === markup) return false;
  const focused = box.contains(document.activeElement) && document.activeElement.dataset.pick;
  const scrolled = box.firstElementChild?.scrollTop ?? 0;
  box.innerHTML = box.shown = markup;
  const rows = [...box.querySelectorAll("[data-pick]")];
  rows.find((row) => row.dataset.pick === focused)?.focus({ preventScroll: true });
  if (box.firstElementChild) box.firstElementChild.scrollTop = scrolled;
  return true;
}

/**
 * Scroll the list in `box` if its picked row is out of sight.
 * @param {HTMLElement} box
 */
export function revealPicked(box) {
  const [list, picked] = [box.firstElementChild, box.querySelector("[data-pick].picked")];
  if (!picked) return;
  const below = picked.offsetTop - list.scrollTop;
  if (below < picked.offsetHeight || below + picked.offsetHeight > list.clientHeight) {
    list.scrollTop = picked.offsetTop - 2 * picked.offsetHeight; // under the heading and one row
  }
}
