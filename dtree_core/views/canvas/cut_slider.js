/** The cut on a preview's axis, which can be dragged, and the curve of every cut's score. */

import { TEXT_LINE } from "./cards.js";
import { clamp, label, set, svg } from "./dom.js";
import { TEXT_FONT, wrapped } from "./text.js";

/** @import { Rectangle } from "./free_room.js" */
/** @import { DotPart, Words } from "./scene.js" */

const CURVE_SHARE = 0.24; // of the axis's room
const HANDLE_RADIUS = 7;
const KEY_STEPS = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1 };
const KEY_JUMPS = { Home: -Infinity, End: Infinity };

/**
 * @typedef {object} Cut  See `CutJson` in `preview.py`.
 * @property {number} index
 * @property {number} at
 * @property {string} label
 * @property {string} score
 * @property {number} height
 * @property {string[]} sides
 *
 * @typedef {object} Axis  See `AxisJson` there.
 * @property {string[]} ends
 * @property {string} note
 * @property {[DotPart, number][]} dots
 * @property {Cut[]} cuts
 * @property {number} picked
 */

export class CutSlider {
  /** @type {Cut[]} */
  cuts = [];
  /** Whether the pointer last went down here, so that its click means nothing else. */
  wasPressed = false;

  /**
   * @param {SVGElement} parent
   * @param {HTMLElement} surface  Hears the pointer, which may be over a dot.
   * @param {(cut: Cut) => void} onMove  Called at every move.
   * @param {(index: number) => void} onRest  Called when the cut is let go.
   */
  constructor(parent, surface, onMove, onRest) {
    this.onMove = onMove;
    this.onRest = onRest;
    this.root = svg(parent, "g", { class: "cuts" });
    this.track = svg(this.root, "rect", { class: "reach" });
    this.curve = svg(this.root, "path", { class: "curve" });
    this.sides = ["line end", "line start"].map((name) => svg(this.root, "text", { class: name }));
    this.slider = svg(this.root, "g", { role: "slider", tabindex: 0, "data-testid": "cut" });
    this.line = svg(this.slider, "path", { class: "cut" });
    this.handle = svg(this.slider, "circle", { class: "handle", r: HANDLE_RADIUS });
    surface.addEventListener("pointerdown", (event) => this.onPress(event));
    this.slider.addEventListener("keydown", (event) => this.onKey(event));
  }

  hide() {
    this.cuts = [];
    set(this.root, { display: "none" });
  }

  /**
   * Draw the cuts over `room`, and return the y below which the dots have it to themselves.
   * @param {Axis} axis
   * @param {Rectangle} room
   * @param {Words} words
   */
  show({ cuts, picked }, room, words) {
    if (!cuts.length) {
      this.hide();
      return room.top;
    }
    this.cuts = cuts;
    this.room = room;
    this.curveFoot = room.top + HANDLE_RADIUS + CURVE_SHARE * (room.bottom - room.top);
    const [width, height] = [room.right - room.left, room.bottom - room.top];
    set(this.root, { display: null });
    set(this.track, { x: room.left - 8, y: room.top, width: width + 16, height });
    set(this.curve, { d: `M${cuts.map((cut) => this.pointOf(cut)).join("L")}` });
    set(this.slider, { "aria-valuemin": cuts[0].index, "aria-valuemax": cuts.at(-1).index });
    label(this.slider, words.cut);
    this.moveTo(cuts.find(({ index }) => index === picked));
    return this.curveFoot + HANDLE_RADIUS + TEXT_LINE + 2;
  }

  /**
   * Return a cut's point on the curve of the scores.
   * @param {Cut} cut
   */
  pointOf({ at, height }) {
    const { left, right, top } = this.room;
    const rise = this.curveFoot - top - HANDLE_RADIUS;
    return [left + at * (right - left), this.curveFoot - height * rise];
  }

  /** @param {Cut} cut */
  moveTo(cut) {
    const { left, right, top, bottom } = this.room;
    const [x, y] = this.pointOf(cut);
    this.cut = cut;
    set(this.line, { d: `M${x},${top}V${bottom + 4}` });
    set(this.handle, { cx: x, cy: y });
    const text = `${cut.label}: ${cut.score}`;
    set(this.slider, { "aria-valuenow": cut.index, "aria-valuetext": text });
    // Each side's count stands beside the cut, unless that side is too narrow for it.
    const rooms = [x - left, right - x];
    this.sides.forEach((side, i) => {
      const fits = wrapped(cut.sides[i], TEXT_FONT).width < rooms[i] + 10;
      side.textContent = fits ? cut.sides[i] : "";
      set(side, { x: x + (i ? 6 : -6), y: this.curveFoot + HANDLE_RADIUS + 12 });
    });
    this.onMove(cut);
  }

  /** @param {PointerEvent} press */
  onPress(press) {
    const { left, right, top, bottom } = this.track.getBoundingClientRect();
    const isInside = left <= press.x && press.x <= right && top <= press.y && press.y <= bottom;
    this.wasPressed = this.cuts.length > 0 && isInside && press.button === 0;
    if (!this.wasPressed) return;
    press.preventDefault(); // or the slider would take the focus, and with it the arrow keys
    const before = this.cut.index;
    /** @param {PointerEvent} event */
    const follow = (event) => {
      const toRoom = /** @type {SVGGraphicsElement} */ (this.root).getScreenCTM().inverse();
      const { x } = new DOMPoint(event.x, event.y).matrixTransform(toRoom);
      /** @param {Cut} cut */
      const distance = (cut) => Math.abs(this.pointOf(cut)[0] - x);
      this.moveTo(this.cuts.reduce((a, b) => (distance(b) < distance(a) ? b : a), this.cut));
    };
    const dragging = new AbortController();
    const release = () => {
      dragging.abort();
      if (this.cut.index !== before) this.onRest(this.cut.index);
    };
    const { signal } = dragging;
    window.addEventListener("pointermove", follow, { signal });
    window.addEventListener("pointerup", release, { signal });
    window.addEventListener("pointercancel", release, { signal });
    follow(press);
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    const step = KEY_STEPS[event.key] ?? KEY_JUMPS[event.key];
    if (!step) return;
    event.preventDefault();
    this.moveTo(this.cuts[clamp(this.cuts.indexOf(this.cut) + step, 0, this.cuts.length - 1)]);
    this.onRest(this.cut.index);
  }
}
