/** The canvas: holds the position in the film, draws it, and reports it to Python. */

import { Camera } from "./camera.js";
import { measureCard, useFont } from "./cards.js";
import { clamp, html, iconButton, label, set, svg } from "./dom.js";
import { listenForKeys } from "./keys.js";
import { Outline } from "./outline.js";
import { sceneAt } from "./scene.js";
import { Stage } from "./stage.js";
import { Transport } from "./transport.js";

// Redrawing the panels takes the browser several frames, so they wait for a pause this long.
const REST_MS = 200;
// Gliding repaints every node in every frame, so a large tree keeps up with a fast drag by jumping.
const MANY_NODES = 60;
const RUSH_MS = 120;
const ZOOM_STEP = 1.7;
const MOST_IN_LEGEND = 8;
const ZOOM_ICONS = {
  zoomOut: "M3 7.2h10v1.6H3z",
  zoomIn: "M7.2 3h1.6v4.2H13v1.6H8.8V13H7.2V8.8H3V7.2h4.2z",
  fit: "M2 2h4.5v1.5h-3v3H2zM9.5 2H14v4.5h-1.5v-3h-3zM2 9.5h1.5v3h3V14H2zM12.5 9.5H14V14H9.5v-1.5h3z",
};

class Canvas {
  life = new AbortController();

  constructor(parent) {
    this.root = html(parent, "div", { class: "canvas" });
    this.picture = svg(this.root, "svg", { class: "picture", "aria-describedby": "keys" });
    const footer = html(this.root, "div", { class: "footer" });
    this.legend = html(footer, "div", { class: "legend" });
    this.hint = html(footer, "div", { class: "hint" });
    this.keysHint = html(footer, "div", { class: "hint", id: "keys" });
    this.stage = new Stage(this.picture);
    this.outline = new Outline(
      this.picture,
      (id) => this.choose(id),
      (id) => this.unfold(id),
    );
    this.camera = new Camera(this.picture, (animate) => this.draw(animate));
    this.addZoomButtons(html(footer, "div", { class: "zoom" }));
    this.transport = new Transport(
      this.root,
      (frame) => this.goTo(frame),
      (typed) => this.report({ typed }),
    );
    this.lagStyle = html(document.head, "style");

    const { signal } = this.life;
    const redraw = () => {
      useFont(getComputedStyle(this.root).fontFamily);
      if (this.data) this.draw(false);
    };
    redraw();
    document.fonts.addEventListener("loadingdone", redraw, { signal });
    this.resizes = new ResizeObserver(redraw);
    this.resizes.observe(this.picture);
    this.picture.addEventListener("click", (event) => this.onClick(event));
  }

  addZoomButtons(parent) {
    const actions = {
      zoomOut: () => this.camera.zoomBy(1 / ZOOM_STEP),
      zoomIn: () => this.camera.zoomBy(ZOOM_STEP),
      fit: () => this.camera.fit(),
    };
    this.zoomButtons = Object.entries(actions).map(([name, action]) => {
      return iconButton(parent, name, ZOOM_ICONS[name], action);
    });
  }

  /** Take new data from Python. Its position counts only if the revision is new. */
  load(sent, send) {
    const film = sent.film === this.filmText ? this.data.film : JSON.parse(sent.film);
    const data = { ...sent, film };
    this.filmText = sent.film;
    const isNew = data.start.revision !== this.position?.revision;
    if (data.hasControls && !this.data) {
      listenForKeys((action) => this.transport.act(action), this.life.signal);
    }
    if (isNew) {
      if (data.film.born.length !== this.data?.film.born.length) this.camera.zoom = 1;
      this.position = { ...data.start };
      this.transport.pause();
    }
    Object.assign(this, { data, send });
    label(this.picture, data.words.tree);
    this.keysHint.textContent = data.words.keys;
    for (const button of this.zoomButtons) label(button, data.words[button.dataset.action]);
    this.transport.load(data.film.focus.length, data.words, data.alpha, data.hasControls);
    this.drawLegend(data.film.legend);
    this.draw(true, isNew || this.isUnfolding);
    this.isUnfolding = false;
    if (!this.reportTimer) this.dimStalePanels();
  }

  goTo(frame) {
    this.change({ frame: clamp(frame, 0, this.data.film.focus.length - 1), selected: null });
  }

  onClick({ target }) {
    if (this.camera.wasDragged) return;
    const node = target.closest("[data-node]");
    const id = node && Number(node.dataset.node);
    if (node?.dataset.state === "folded" || target.closest("[data-stub]")) this.unfold(id);
    else this.choose(id);
  }

  choose(selected) {
    if (selected !== this.position.selected) this.change({ selected });
  }

  /** A node listed n times in `opened` shows its n-th lot of branches: see `folding.py`. */
  unfold(selected) {
    const { opened } = this.position;
    const isFolded = this.stage.elementOf(selected).dataset.state === "folded";
    const others = opened.filter((id) => id !== selected);
    const lot = isFolded ? 1 : Math.max(1, opened.length - others.length) + 1;
    this.change({ selected, opened: [...Array(lot).fill(selected), ...others] });
  }

  change(changes) {
    Object.assign(this.position, changes);
    this.isUnfolding = true; // Python's answer may open the way to a node that is folded now
    const now = performance.now();
    const isRushed = this.stage.figures.size > MANY_NODES && now - this.changedAt < RUSH_MS;
    this.changedAt = now;
    this.draw(!isRushed, true);
    this.reportSoon();
  }

  /** Report a lone step at once, but a run of them, or a drag, only when it comes to rest. */
  reportSoon() {
    const isLone = !this.reportTimer && !this.transport.isDragged;
    if (isLone) this.report();
    else if (!this.reportTimer) this.dimStalePanels();
    clearTimeout(this.reportTimer);
    this.reportTimer = setTimeout(() => {
      this.reportTimer = null;
      if (isLone) this.dimStalePanels();
      else this.report();
    }, REST_MS);
  }

  report(extra = {}) {
    this.send("report", { ...this.position, ...extra });
    this.dimStalePanels();
  }

  draw(animate, follow = false) {
    const { film, words } = this.data;
    const { frame, selected } = this.position;
    const actors = sceneAt(film, frame, selected);
    const cards = new Map(actors.map((actor) => [actor.id, measureCard(actor, words)]));
    const focus = follow ? actors.findLast(({ isOnPath }) => isOnPath) : null;
    const { spots, view, hasChips } = this.camera.frame(actors, cards, focus?.id);
    this.stage.show(actors, spots, view, words, animate);
    this.outline.show(actors, (id) => this.stage.elementOf(id), words);
    this.transport.show(frame);
    this.hint.textContent = hasChips ? words.hint : "";
    set(this.picture, {
      "data-pannable": this.camera.overflows,
      "data-has-selection": actors.some(({ isSelected }) => isSelected),
    });
    this.root.dataset.position = `${frame}:${selected ?? ""}:${film.edition}`;
  }

  /** The panels end in a stamp of the position that they describe, and dim until it is ours. */
  dimStalePanels() {
    const lagging = `:--app:not(:has([data-stamp="${this.root.dataset.position}"]))`;
    const rule = `${lagging} { --lag-opacity: 0.45; --lag-delay: 0.2s }`;
    // A new rule restyles the whole page, which is too slow to do for every move of a slider.
    if (this.data.hasControls && this.lagStyle.textContent !== rule)
      this.lagStyle.textContent = rule;
  }

  drawLegend({ target, classes }) {
    this.legend.replaceChildren();
    html(this.legend, "b", { title: target }, target);
    for (const [name, label, colour] of classes.slice(0, MOST_IN_LEGEND)) {
      html(this.legend, "span", { title: name }, label).style.setProperty("--class", colour);
    }
    const more = classes.length - MOST_IN_LEGEND;
    if (more > 0) html(this.legend, "em", {}, this.data.words.moreClasses.replace("#", more));
  }

  close() {
    this.life.abort();
    this.resizes.disconnect();
    this.transport.pause();
    clearTimeout(this.reportTimer);
    this.lagStyle.remove();
    this.root.remove();
  }
}

/** Streamlit calls this again whenever the data changes, and the result only on unmounting. */
export default function mount({ parentElement, data, setStateValue }) {
  parentElement.canvas ??= new Canvas(parentElement);
  parentElement.canvas.load(data, setStateValue);
  return () => {
    parentElement.canvas?.close();
    delete parentElement.canvas;
  };
}
