/** The keys that step the film from anywhere on the page. Clickers send PageUp and PageDown. */

const ACTIONS = {
  ArrowLeft: "back",
  ArrowRight: "next",
  PageUp: "back",
  PageDown: "next",
  Home: "first",
  End: "last",
};
const TEXT_ENTRY =
  "textarea, input:not([type=range], [type=checkbox], [type=radio], [role=combobox])";
const OPEN_PANEL = "[role=dialog], [role=listbox], [aria-expanded=true]";
const ARROW_USERS = "[role=radiogroup], [role=tablist], [role=combobox], canvas";

/** Call `act(action)` for these keys until `signal` aborts. */
export function listenForKeys(act, signal) {
  // A control that was only clicked keeps the focus, but not the arrows. One that was reached
  // by Tab keeps both, or it could not be worked by keyboard.
  let tabbed = false;
  const onKey = (event) => {
    tabbed ||= event.key === "Tab";
    const action = ACTIONS[event.key];
    if (!action || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
    const target = event.composedPath()[0];
    const isTheirs =
      target.matches(`${TEXT_ENTRY}, [role=tree]`) || (tabbed && target.closest(ARROW_USERS));
    if (target.closest(OPEN_PANEL) || (isTheirs && !event.key.startsWith("Page"))) return;
    event.preventDefault();
    event.stopPropagation();
    act(action);
  };
  window.addEventListener("keydown", onKey, { capture: true, signal });
  window.addEventListener("pointerdown", () => (tabbed = false), { capture: true, signal });
}
