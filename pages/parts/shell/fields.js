/** Keeps what is typed into Streamlit's fields, where they would drop it without a word. */

// The lists that also take a value of one's own.
const OPEN_LIST = `:is([class*="st-key-category_"], [class*="_encoding_"], [class*="_separator_"],
  [class*="_missing_"]) [role="combobox"]`;

/** Such a list takes typed text on Enter only. Make Tab, or a click elsewhere, take it too. */
export function keepTypedChoices(signal) {
  let typedInto = null;
  const take = ({ target }) => {
    if (target !== typedInto) return;
    typedInto = null;
    if (!target.value.trim()) return;
    target.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", bubbles: true }));
  };
  const onKey = (event) => {
    if (event.key === "Tab") take(event);
    if (event.key === "Enter" || event.key === "Escape") typedInto = null;
  };
  const onLeave = (event) => {
    if (event.isTrusted) take(event); // the list fakes this event whenever its highlight moves
  };
  const onInput = ({ target }) => {
    typedInto = target.matches(OPEN_LIST) ? target : null;
  };
  const onClick = ({ target }) => {
    if (target.closest("[role=option]")) typedInto = null;
  };
  const options = { capture: true, signal };
  window.addEventListener("input", onInput, options);
  window.addEventListener("keydown", onKey, options);
  window.addEventListener("pointerdown", onClick, options);
  window.addEventListener("focusout", onLeave, options);
}

/** A number box skips a comma, so that 0,25 becomes 25. Where decimals are wanted, it is a point. */
export function keepDecimalCommas(signal) {
  const onInput = (event) => {
    const { target, data } = event;
    const takesDecimals = target.type === "number" && !Number.isInteger(Number(target.step));
    if (!takesDecimals || !/[,，。]/.test(data ?? "")) return;
    event.preventDefault();
    // The one way to type into a number box: it has no caret that a script can read.
    document.execCommand("insertText", false, data.replace(/[,，。]/g, "."));
  };
  window.addEventListener("beforeinput", onInput, { capture: true, signal });
}

/**
 * The grid's cell editor sets a timer at every key. If the page is busy, the last letter's timer
 * runs after Tab or Enter was pressed, and closes the cell unsaved. So it is not told of letters.
 */
export function keepTypedCells(signal) {
  const onKey = (event) => {
    const closesCell = ["Tab", "Enter", "Escape"].includes(event.key);
    if (!closesCell && event.target.matches(`:--cell-editor`)) event.stopPropagation();
  };
  window.addEventListener("keydown", onKey, { capture: true, signal });
}
