/** The keys that step from anywhere on the page. Clickers send PageUp and PageDown. */

/**
 * @typedef {object} Stepper  Whatever the page steps through.
 * @property {(action: string) => void} act  One of first, back, next and last.
 * @property {(by: number) => boolean} canClick  Whether a clicker has a step to go on to, or back.
 * @property {(by: number) => void} [click]  What a clicker does, if that is not next and back.
 */

const ACTIONS = { ArrowLeft: "back", ArrowRight: "next", Home: "first", End: "last" };
const CLICKS = { PageUp: -1, PageDown: 1 };
const TEXT_ENTRY =
  "textarea, input:not([type=range], [type=checkbox], [type=radio], [role=combobox])";
const OPEN_PANEL = "[role=dialog], [role=listbox], [aria-expanded=true]";
const ARROW_USERS = "[role=radiogroup], [role=tablist], [role=combobox], canvas";

/**
 * Work `stepper` by these keys until `signal` aborts. A tour may take a click for itself.
 * @param {Stepper} stepper
 * @param {AbortSignal} signal
 */
export function listenForKeys(stepper, signal) {
  // A control that was only clicked keeps the focus, but not the arrows. One that was reached
  // by Tab keeps both, or it could not be worked by keyboard.
  let tabbed = false;
  /** @param {KeyboardEvent} event */
  const onKey = (event) => {
    tabbed ||= event.key === "Tab";
    const [action, by] = [ACTIONS[event.key], CLICKS[event.key]];
    if (!(action || by) || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
    const target = /** @type {Element} */ (event.composedPath()[0]);
    const isTheirs =
      target.matches(`${TEXT_ENTRY}, [role=tree], g[role=slider]`) ||
      (tabbed && target.closest(ARROW_USERS));
    if (target.closest(OPEN_PANEL) || (isTheirs && action)) return;
    event.preventDefault();
    event.stopPropagation();
    if (action) stepper.act(action);
    else if (window.dtreeTour?.takes(by, stepper.canClick(by))) return;
    else if (stepper.click) stepper.click(by);
    else stepper.act(by > 0 ? "next" : "back");
  };
  window.addEventListener("keydown", onKey, { capture: true, signal });
  window.addEventListener("pointerdown", () => (tabbed = false), { capture: true, signal });
}
