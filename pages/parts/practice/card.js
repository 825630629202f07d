/** The question's form, as `question.py` wrote it. It keeps the focus from question to question. */

const STEPS = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };

/** The arrow keys go round a group of options. */
function moveAmongOptions(event) {
  const [group, step] = [event.target.closest(".options"), STEPS[event.key]];
  if (!group || !step) return;
  event.preventDefault();
  const options = [...group.children];
  const from = event.target === group ? Math.min(0, -step) : options.indexOf(event.target);
  options.at((from + step) % options.length).focus();
}

/** Replace the form. Whatever has been typed since the last answer stays, and so does the focus. */
function redraw(box, html) {
  const active = document.activeElement;
  // On a touch screen, a focus that nobody asked for would bring up the keyboard.
  const isIdle = active === document.body && matchMedia("(pointer: fine)").matches;
  const takesFocus = box.contains(active) || isIdle;
  const typed = box.querySelector("input")?.value ?? "";
  box.innerHTML = box.shown = html;
  const input = box.querySelector("input");
  if (input) input.value = typed;
  if (takesFocus) box.querySelector("[data-first]").focus({ preventScroll: true });
}

export default function mount({ parentElement, data, setTriggerValue }) {
  parentElement.box ??= parentElement.appendChild(document.createElement("div"));
  const { box } = parentElement;
  box.onkeydown = moveAmongOptions;
  box.onsubmit = (event) => {
    event.preventDefault();
    const button = event.submitter;
    const { action, sure } = button.dataset;
    if (sure && button.textContent !== sure) return button.replaceChildren(sure);
    const input = box.querySelector("input");
    const answer = input ? input.value : button.value;
    if (action === "answer" && !answer.trim()) return input.focus();
    if (input && action !== "help") input.value = "";
    setTriggerValue("sent", { turn: data.turn, action, answer });
  };
  if (box.shown !== data.html) redraw(box, data.html);
}
