/** Sliders that Python follows while they are dragged, each with a box for an exact value. */

import { html, label, numberFrom, set } from "dtree_core/views/canvas/dom.js";

const LONGEST_WAIT_MS = 1500; // for Python's answer, before the next move is sent anyway

/**
 * @typedef {object} Slider  See `sliders.py`.
 * @property {string} name
 * @property {string} symbol
 * @property {string} label
 * @property {number[]} stops
 * @property {string} text  Its value.
 */

class Sliders {
  /** @type {Map<string, {range: HTMLInputElement, box: HTMLInputElement, stops: number[]}>} */
  views = new Map();
  /** @type {Record<string, number>} The values that Python has yet to answer. */
  moves = {};
  /** @type {?string} The id of the move that is on its way. */
  awaited = null;
  hasUnsent = false;

  /** @param {HTMLElement} parent */
  constructor(parent) {
    this.root = html(parent, "div", { class: "sliders" });
  }

  /**
   * @param {{sliders: Slider[], refusal: string, answered: ?string}} data
   * @param {(name: string, value: object) => void} send
   */
  load({ sliders, refusal, answered }, send) {
    Object.assign(this, { send, refusal });
    if (answered === this.awaited) this.proceed();
    for (const slider of sliders) {
      const view = this.views.get(slider.name) ?? this.add(slider);
      view.stops = slider.stops;
      set(view.range, { max: slider.stops.length - 1 });
      for (const input of [view.range, view.box]) label(input, slider.label);
      if (!this.awaited && slider.text !== view.shown) this.show(view, slider.text);
    }
  }

  /** @param {Slider} slider */
  add({ name, symbol }) {
    const row = html(this.root, "div");
    html(row, "var", {}, symbol);
    const range = html(row, "input", { type: "range", min: 0, step: 1, "data-testid": name });
    const box = html(row, "input", { inputmode: "decimal", "data-testid": `${name}-value` });
    const view = { range, box, stops: [] };
    range.addEventListener("input", () => this.move(name, view.stops[range.valueAsNumber]));
    box.addEventListener("input", () => box.setCustomValidity(""));
    box.addEventListener("change", () => this.readTyped(name, box));
    this.views.set(name, view);
    return view;
  }

  /** Show a value, with the thumb at the last stop that it has reached. */
  show(view, text) {
    view.box.value = view.shown = text;
    view.range.value = view.stops.findLastIndex((stop) => stop <= Number(text));
    set(view.range, { "aria-valuetext": text });
  }

  /**
   * @param {string} name
   * @param {HTMLInputElement} box
   */
  readTyped(name, box) {
    const value = numberFrom(box.value);
    if (Number.isFinite(value) && value >= 0) {
      box.blur(); // which gives the arrow keys back to the canvas
      this.move(name, value);
    } else {
      box.setCustomValidity(this.refusal);
      box.reportValidity();
    }
  }

  /** Send one move at a time: each new one would cut short the run that draws the one before. */
  move(name, value) {
    this.show(this.views.get(name), String(value));
    [this.moves[name], this.hasUnsent] = [value, true];
    if (!this.awaited) this.proceed();
  }

  proceed() {
    clearTimeout(this.timer);
    this.awaited = this.hasUnsent ? String(Math.random()) : null;
    if (!this.hasUnsent) {
      this.moves = {};
      return;
    }
    this.hasUnsent = false;
    this.send("moved", { ...this.moves, id: this.awaited });
    this.timer = setTimeout(() => this.hasUnsent && this.proceed(), LONGEST_WAIT_MS);
  }
}

export default function mount({ parentElement, data, setStateValue }) {
  parentElement.sliders ??= new Sliders(parentElement);
  parentElement.sliders.load(data, setStateValue);
}
