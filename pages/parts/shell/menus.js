/** Streamlit puts an open menu at the end of the page, where Tab would never reach it. */

const OPEN_BUTTON = `:--menu-button[aria-expanded="true"]`;
const MENU = `:--menu`;

/** Tab goes round the menu's button and its controls. Escape leaves them. */
export function keepTabInMenu(event) {
  const [button, menu] = [OPEN_BUTTON, MENU].map((it) => document.querySelector(it));
  if (event.key !== "Tab" || !button || !menu) return;
  const controls = [...menu.querySelectorAll("*")].filter(
    (it) => it.tabIndex >= 0 && !it.disabled && it.checkVisibility(),
  );
  if (event.shiftKey) controls.reverse();
  const isLast = event.target === controls.at(-1);
  const next = event.target === button ? controls[0] : isLast && button;
  if (!next) return;
  event.preventDefault();
  event.stopPropagation();
  next.focus();
}
