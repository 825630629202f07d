/** The canvas: holds the position in the timeline, draws it, and reports it to its page. */

import { Controls } from "./controls.js";
import { clamp, html, label } from "./dom.js";
import { Footer } from "./footer.js";
import { listenForKeys } from "./keys.js";
import { Outline } from "./outline.js";
import { Picture } from "./picture.js";
import { linkRows } from "./row_links.js";
import { sceneAt } from "./scene.js";
import { useFont } from "./text.js";

/** @import { Alpha } from "./controls.js" */
/** @import { Preview } from "./preview.js" */
/** @import { SceneNode, Timeline, Words } from "./scene.js" */

// Gliding repaints every node in every frame, so a large tree keeps up with a fast drag by jumping.
const MANY_NODES = 60;
const RUSH_MS = 120;
const OUTLINE_REST_MS = 200;

/**
 * @typedef {object} Position  A new revision of it takes the place of the canvas's own.
 * @property {string} revision
 * @property {number} frame
 * @property {?number} selected
 * @property {number[]} opened
 *
 * @typedef {object} CanvasData  See `data.py`.
 * @property {string} timeline  As JSON.
 * @property {Position} start
 * @property {?{first: number, frames: number}} window  See `Window` there.
 * @property {boolean} hasControls
 * @property {boolean} hasPreviews
 * @property {?Alpha} alpha
 * @property {?number} aside  While this node is selected, the frame's own path stays lit.
 * @property {?string} rule  The selected node's.
 * @property {Words} words
 */

export class Canvas {
  life = new AbortController();
  /** @type {?("shape" | "part")} The visitor's choice of a large tree's view. */
  chosenView = null;
  /** Whether a click on the shape chose it, so that it lasts only until the next step. */
  wasViewImplied = false;
  /** @type {SceneNode[]} */
  scene = [];

  /** @param {HTMLElement} parent */
  constructor(parent) {
    const { signal } = this.life;
    this.root = html(parent, "div", { class: "canvas" });
    this.picture = new Picture(this.root, (index) => window.dtreePreview.pickCut(index));
    this.footer = new Footer(this.root, (view) => this.chooseView(view));
    this.outline = new Outline(
      this.picture.svg,
      (id) => this.select(id),
      (id) => this.open(id),
    );
    this.controls = new Controls(
      this.root,
      (frame) => this.goTo(frame),
      (typed) => this.report({ typed }),
    );

    const redraw = () => {
      useFont(getComputedStyle(this.root).fontFamily);
      // An animation that is under way goes on, to the new places.
      if (this.data) this.draw(Boolean(this.root.querySelector("[data-gliding]")));
    };
    redraw();
    document.fonts.addEventListener("loadingdone", redraw, { signal });
    window.addEventListener("dtree-preview", () => this.data && this.draw(true), { signal });
    this.resizes = new ResizeObserver(redraw);
    this.resizes.observe(this.picture.viewport);
    this.picture.layers.addEventListener("click", (event) => this.onClick(event));
    linkRows(this.picture.dotsLayer, signal);
  }

  /**
   * Take new data. Its position counts only if the revision is new.
   * @param {CanvasData} data
   * @param {(name: string, value: object) => void} send
   */
  load(data, send) {
    this.send = send;
    const rest = JSON.stringify({ ...data, timeline: null });
    if (rest === this.rest && data.timeline === this.data.timeline) return; // as after most steps
    this.rest = rest;
    if (data.timeline !== this.data?.timeline) {
      const size = this.timeline?.appears.length;
      /** @type {Timeline} */
      this.timeline = JSON.parse(data.timeline);
      if (this.timeline.appears.length !== size) this.chosenView = null; // it is another tree
    }
    if (data.hasControls && !this.data) listenForKeys(this.controls, this.life.signal);
    if (data.start.revision !== this.position?.revision) {
      this.position = { ...data.start };
      this.controls.pause();
    }
    this.data = data;
    label(this.picture.svg, data.words.tree);
    this.controls.load(this.frames, data.words, data.alpha, data.hasControls);
    this.footer.load(this.timeline.legend, data.words);
    this.draw(true);
  }

  get frames() {
    return this.data.window?.frames ?? this.timeline.focus.length;
  }

  /** The frame to draw. Past either end of its window, a tree stays until the next is loaded. */
  get localFrame() {
    const frame = this.position.frame - (this.data.window?.first ?? 0);
    return clamp(frame, 0, this.timeline.focus.length - 1);
  }

  /** @param {number} frame */
  goTo(frame) {
    if (this.wasViewImplied) [this.chosenView, this.wasViewImplied] = [null, false];
    this.change({ frame: clamp(frame, 0, this.frames - 1), selected: null });
  }

  /** @param {"shape" | "part"} view */
  chooseView(view) {
    [this.chosenView, this.wasViewImplied] = [view, false];
    this.draw(true);
  }

  /** @param {MouseEvent} event */
  onClick(event) {
    const target = /** @type {HTMLElement} */ (event.target);
    if (this.picture.preview.contains(event) || this.picture.preview.slider.wasPressed) return;
    const id = this.picture.nodeAt(event);
    if (id === null) this.select(null);
    else this.open(id, Boolean(target.closest("[data-stub]")));
  }

  /** @param {?number} selected */
  select(selected) {
    if (selected !== this.position.selected) this.change({ selected });
  }

  /**
   * Select a node, and show its branches: in a part to read, if the tree's shape is on show.
   *
   * Python folds a very large tree too. A node listed n times in `opened` shows its n-th batch of
   * branches: see `folding.py`.
   * @param {number} selected
   * @param {boolean} wantsMore  Whether a node that shows one batch should show the next.
   */
  open(selected, wantsMore = true) {
    if (this.view === "shape") [this.chosenView, this.wasViewImplied] = ["part", true];
    const { opened } = this.position;
    const { hidden, state, children } = this.scene.find(({ id }) => id === selected);
    const showsBatch =
      children.length > 1 && children.every(({ id }) => this.picture.shown.has(id));
    const others = opened.filter((id) => id !== selected);
    const batch = showsBatch ? Math.max(1, opened.length - others.length) + 1 : 1;
    const asksPython = hidden > 0 && (state === "folded" || wantsMore);
    const wanted = asksPython ? [...Array(batch).fill(selected), ...others] : opened;
    this.change({ selected, opened: wanted });
  }

  /** @param {Partial<Position>} changes */
  change(changes) {
    Object.assign(this.position, changes);
    const now = performance.now();
    const isRushed = this.picture.shown.size > MANY_NODES && now - this.changedAt < RUSH_MS;
    this.changedAt = now;
    this.draw(!isRushed, isRushed);
    this.onMove();
  }

  onMove() {
    this.report();
  }

  report(extra = {}) {
    this.send("report", { ...this.position, ...extra });
  }

  /**
   * @param {boolean} animate
   * @param {boolean} isRushed  If so, screen readers are told of the tree only when it rests.
   */
  draw(animate, isRushed = false) {
    const { timeline } = this;
    const { words, rule, alpha, hasPreviews } = this.data;
    const { frame, selected } = this.position;
    this.scene = sceneAt(timeline, this.localFrame, selected, selected === this.data.aside);
    // The last rule stays until the next one comes, so that the picture is not resized twice.
    const ruleHeight = this.footer.showRule(selected === null ? "" : (rule ?? ""));
    const { drawing, view } = this.picture.show(this.scene, {
      ...this.previewNow(),
      timeline,
      words,
      view: this.chosenView ?? (alpha ? "shape" : "part"),
      hasPreviews,
      isGrowing: hasPreviews && frame < timeline.focus.length - 1,
      ruleHeight,
      animate,
    });
    this.view = view;
    this.footer.showView(view);
    const describe = () =>
      this.outline.show(drawing.nodes, (id) => this.picture.tree.elementOf(id), words);
    clearTimeout(this.outlineTimer);
    if (isRushed) this.outlineTimer = setTimeout(describe, OUTLINE_REST_MS);
    else describe();
    this.controls.show(frame);
    this.root.dataset.position = `${frame}:${selected ?? ""}:${timeline.version}`;
  }

  /**
   * Return the node to preview, if any, and what Python has sent for it so far.
   * @returns {{previewed: ?SceneNode, preview: ?Preview}}
   */
  previewNow() {
    const node = this.scene.findLast(({ isOnPath }) => isOnPath);
    const sent = window.dtreePreview;
    const isOurs = sent?.version === this.timeline.version && sent.preview?.node === node?.id;
    const { frame, selected } = this.position;
    const isRequested =
      isOurs && sent.isRequested && sent.frame === frame && sent.selected === selected;
    const isWanted = this.data.hasPreviews && (node?.state === "waiting" || isRequested);
    return { previewed: isWanted ? node : null, preview: isWanted && isOurs ? sent.preview : null };
  }

  close() {
    this.life.abort();
    this.resizes.disconnect();
    this.controls.pause();
    clearTimeout(this.outlineTimer);
    this.root.remove();
  }
}
