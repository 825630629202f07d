/** Shows the frame under the dials. Python has drawn every frame, so nothing is computed here. */

import { listenForKeys } from "../canvas/keys.js";
import { Dials } from "./dials.js";

const PAUSE_MS = 150; // Python hears of a drag when it pauses this long
const SLIDER_KEYS = { ArrowUp: "next", ArrowDown: "back" };

export class Flipbook {
  life = new AbortController();
  /** The piece in each slot. */
  shown = {};
  /** The landmark last visited. */
  visited = 0;

  /** `data.cover` and `data.pieces` are HTML that `markup.tag` has escaped. */
  constructor(parent, data, send) {
    this.root = parent.appendChild(document.createElement("div"));
    this.root.innerHTML = data.cover;
    Object.assign(this, { data, send });
    this.dials = new Dials(this.root, data.dials, (dial, stop) => this.turn(dial, stop));
    this.landmarks = [...this.root.querySelectorAll("[data-landmark]")];
    this.landmarks.forEach((button, place) => {
      button.onclick = () => this.visit(place);
    });
    this.root.querySelector("a")?.addEventListener("click", (event) => this.openLesson(event));

    const { signal } = this.life;
    window.addEventListener("keydown", (event) => this.onKey(event), { capture: true, signal });
    listenForKeys(this, signal);
  }

  /** The page's position counts only if its revision is new. */
  load({ revision, frame }) {
    if (revision === this.revision) return;
    this.revision = revision;
    this.show(this.data.positions[frame].split("-").map(Number));
  }

  show(position) {
    this.position = position;
    for (const [slot, piece] of Object.entries(this.data.frames[position.join("-")])) {
      if (this.shown[slot] === piece) continue;
      this.root.querySelector(`[data-slot="${slot}"]`).innerHTML = this.data.pieces[piece];
      this.shown[slot] = piece;
    }
    this.dials.show(position);
    this.landmarks.forEach((button, place) => {
      const isHere = stopsOf(button).every((stop, dial) => stop === position[dial]);
      button.setAttribute("aria-pressed", isHere);
      if (isHere) this.visited = place;
    });
  }

  goTo(position) {
    this.show(position);
    clearTimeout(this.pause);
    this.pause = setTimeout(() => this.report(), PAUSE_MS);
  }

  report() {
    clearTimeout(this.pause);
    const frame = this.data.positions.indexOf(this.position.join("-"));
    this.send("report", { revision: this.revision, frame });
  }

  turn(dial, stop) {
    this.goTo(this.position.map((current, each) => (each === dial ? stop : current)));
  }

  visit(place) {
    const stops = stopsOf(this.landmarks[place]);
    this.goTo(this.position.map((current, dial) => stops[dial] ?? current));
  }

  act(action) {
    const dial = this.dials.active;
    const [stop, last] = [this.position[dial], this.data.dials[dial].values.length - 1];
    const wanted = { first: 0, back: stop - 1, next: stop + 1, last }[action];
    if (wanted >= 0 && wanted <= last) this.turn(dial, wanted);
  }

  onKey(event) {
    const action = event.target.type === "range" && SLIDER_KEYS[event.key];
    if (!action || hasModifier(event)) return;
    event.preventDefault();
    this.act(action);
  }

  /**
   * Return the index of the landmark that a click leads to, which may be past either end.
   *
   * From between two landmarks that rise along the first dial, it is the nearest one on that side.
   */
  landmarkAfter(by) {
    const stops = this.landmarks.map((landmark) => stopsOf(landmark)[0]);
    const isRising = stops.every((stop, place) => !place || stop > stops[place - 1]);
    if (!isRising) return this.visited + by;
    const [here] = this.position;
    const passed = stops.filter((stop) => (by > 0 ? stop <= here : stop < here)).length;
    return by > 0 ? passed : passed - 1;
  }

  canClick(by) {
    return this.landmarkAfter(by) in this.landmarks;
  }

  click(by) {
    if (this.canClick(by)) this.visit(this.landmarkAfter(by));
    else this.leave("turn", by);
  }

  openLesson(event) {
    if (hasModifier(event)) return; // the browser opens it in another tab
    event.preventDefault();
    this.leave("open", true);
  }

  /** The position goes too, since a later report would cut short the run that this starts. */
  leave(name, value) {
    this.report();
    this.send(name, value);
  }

  close() {
    clearTimeout(this.pause);
    this.life.abort();
    this.root.remove();
  }
}

const stopsOf = (landmark) => landmark.dataset.landmark.split("-").map(Number);
const hasModifier = (event) => event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
