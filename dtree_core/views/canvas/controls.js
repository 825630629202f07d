/** The controls under the tree: first, back, play, next, last, and the scrubber or α slider. */

import { html, iconButton, label, numberFrom, set } from "./dom.js";

/** @import { Words } from "./scene.js" */

const ICONS = {
  first: "M3 3h2v10H3zM13 3v10L6 8z",
  back: "M10.5 2.5 5 8l5.5 5.5 1.4-1.4L7.8 8l4.1-4.1z",
  play: "M4.5 2.5v11L13.5 8z",
  pause: "M4 3h3v10H4zM9 3h3v10H9z",
  next: "M5.5 2.5 11 8l-5.5 5.5-1.4-1.4L8.2 8 4.1 3.9z",
  last: "M11 3h2v10h-2zM3 3v10l7-5z",
};
const SPEEDS = [1, 2, 4, 0.5];
const FRAME_MS = 1400; // at normal speed: time to read the sentence's gist
const MOST_TICKS = 7;
const LONGEST_TICK = 8; // characters; longer labels have room only at the ends

/**
 * @typedef {object} Alpha
 * @property {string[]} labels  α at each frame after the first.
 * @property {{frame: number, text: ?string} | null} typed  An α that lies between two labels.
 */

export class Controls {
  frame = 0;
  frames = 1;
  speed = 1;

  /**
   * @param {HTMLElement} parent
   * @param {(frame: number) => void} goTo
   * @param {(alpha: number) => void} onTyped
   */
  constructor(parent, goTo, onTyped) {
    this.goTo = goTo;
    this.bar = html(parent, "div", { class: "controls" });
    const group = html(this.bar, "div", { class: "buttons" });
    this.buttons = {};
    for (const action of ["first", "back", "play", "next", "last"]) {
      this.buttons[action] = iconButton(group, action, ICONS[action], () => this.act(action));
    }
    this.buttons.speed = html(group, "button", { type: "button", "data-action": "speed" }, "1×");
    this.buttons.speed.addEventListener("click", () => this.changeSpeed());

    const track = html(this.bar, "div", { class: "scrubber" });
    this.range = html(track, "input", { type: "range", min: 0, step: 1 });
    this.range.addEventListener("input", () => this.jump(this.range.valueAsNumber));
    this.ticks = html(track, "div", { class: "ticks", "aria-hidden": "true" });

    this.counter = html(this.bar, "output", { "data-testid": "step" });
    this.alphaBox = html(this.bar, "label", { class: "alpha" }, "α =");
    this.typed = html(this.alphaBox, "input", {
      inputmode: "decimal",
      "data-testid": "alpha-value",
    });
    this.typed.addEventListener("input", () => this.typed.setCustomValidity(""));
    this.typed.addEventListener("change", () => this.readTyped(onTyped));
  }

  /**
   * Take a new timeline's length and words.
   * @param {number} frames
   * @param {Words} words
   * @param {?Alpha} alpha  Null unless the frames are stops of α.
   * @param {boolean} isShown
   */
  load(frames, words, alpha, isShown) {
    this.frames = frames;
    this.words = words;
    this.alpha = alpha;
    set(this.bar, { hidden: !isShown });
    set(this.counter, { hidden: Boolean(alpha) });
    set(this.alphaBox, { hidden: !alpha });
    set(this.range, { max: frames - 1, "data-testid": alpha ? "alpha" : "scrubber" });
    set(this.typed, { placeholder: words.unpruned });
    const digits = Math.max(0, ...(alpha?.labels ?? []).map((text) => text.length));
    this.bar.style.setProperty("--digits", digits);
    label(this.range, alpha ? words.alpha : words.step);
    label(this.typed, words.typeAlpha);
    for (const [action, button] of Object.entries(this.buttons)) label(button, words[action]);
    this.ticks.replaceChildren();
    if (alpha && frames > 1) this.drawTicks([words.unpruned, ...alpha.labels], digits);
  }

  /** @param {number} frame */
  show(frame) {
    this.frame = frame;
    this.range.value = frame;
    this.range.style.setProperty("--done", frame / Math.max(1, this.frames - 1));
    this.counter.textContent = `${frame + 1} / ${this.frames}`;
    const text = this.alpha && this.alphaAt(frame);
    if (text !== this.shownAlpha) this.typed.value = this.shownAlpha = text;
    set(this.range, { "aria-valuetext": this.alpha ? text || this.words.unpruned : frame + 1 });
    const { first, back, play, next, last } = this.buttons;
    for (const button of [first, back]) button.ariaDisabled = frame === 0;
    for (const button of [next, last]) button.ariaDisabled = frame === this.frames - 1;
    play.querySelector("path").setAttribute("d", this.timer ? ICONS.pause : ICONS.play);
    label(play, this.timer ? this.words.pause : this.words.play);
  }

  /**
   * Return the typed α, while the slider is at its frame; or else the frame's own.
   * @param {number} frame
   */
  alphaAt(frame) {
    const { labels, typed } = this.alpha;
    return (typed && typed.frame === frame ? typed.text : labels[frame - 1]) ?? "";
  }

  /** @param {number} by */
  canClick(by) {
    return this.frame + by >= 0 && this.frame + by < this.frames;
  }

  /** @param {string} action */
  act(action) {
    const { frame, frames } = this;
    if (action !== "play") {
      this.jump({ first: 0, back: frame - 1, next: frame + 1, last: frames - 1 }[action]);
    } else if (this.timer) {
      this.jump(frame);
    } else {
      this.playFrom(frame === frames - 1 ? 0 : frame + 1);
    }
  }

  /** @param {number} frame */
  jump(frame) {
    this.pause();
    this.goTo(frame);
  }

  /** @param {number} frame */
  playFrom(frame) {
    this.pause();
    if (frame < this.frames - 1) {
      this.timer = setTimeout(() => this.playFrom(this.frame + 1), FRAME_MS / this.speed);
    }
    this.goTo(frame);
  }

  pause() {
    clearTimeout(this.timer);
    this.timer = null;
  }

  get isDragged() {
    return this.range.matches(":active");
  }

  changeSpeed() {
    this.speed = SPEEDS[(SPEEDS.indexOf(this.speed) + 1) % SPEEDS.length];
    this.buttons.speed.textContent = `${this.speed}×`;
  }

  /** @param {(alpha: number) => void} onTyped */
  readTyped(onTyped) {
    const text = this.typed.value.trim();
    const alpha = numberFrom(text);
    this.shownAlpha = undefined;
    if (Number.isFinite(alpha) && alpha >= 0) {
      this.typed.blur(); // which gives the arrow keys back to the slider
      this.pause();
      return text === "" ? this.goTo(0) : onTyped(alpha);
    }
    this.typed.setCustomValidity(this.words.badAlpha);
    this.typed.reportValidity();
  }

  /**
   * @param {string[]} labels
   * @param {number} digits  The length of the longest.
   */
  drawTicks(labels, digits) {
    const last = labels.length - 1;
    const usual = last < MOST_TICKS ? last : 4;
    const count = digits > LONGEST_TICK ? 1 : usual;
    for (let tick = 0; tick <= count; tick++) {
      const stop = Math.round((tick * last) / count);
      html(this.ticks, "span", {}, labels[stop]).style.setProperty("--at", stop / last);
    }
  }
}
