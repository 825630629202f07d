/** A chapter with a canvas. It answers the canvas as Python does in the app, but by looking up. */

import { Canvas } from "../views/canvas/canvas.js";
import { clamp, html } from "../views/canvas/dom.js";
import { listenForKeys } from "../views/canvas/keys.js";
import { showPlots } from "../views/panels/gliding.js";
import { PanelView } from "./panel.js";

export class TreeChapter {
  life = new AbortController();
  revisions = 0;

  /**
   * @param {HTMLElement} parent
   * @param {object} data  See `tree_data` in `chapter.py`.
   * @param {DocumentFragment} style  The canvas's.
   * @param {number | undefined} frame  To start at, in place of the chapter's own.
   * @param {(frame: number) => void} onFrame
   */
  constructor(parent, data, style, frame, onFrame) {
    Object.assign(this, { data, onFrame });
    const attributes = { class: "sentence", role: "status", "data-testid": "sentence" };
    this.sentence = html(html(parent, "p", attributes), "span");
    const panes = html(parent, "div", { class: "panes" });
    const treePane = html(panes, "div", { class: "tree-pane" });
    this.plots = html(treePane, "div");
    const shadow = html(treePane, "div", { class: "canvas-host" }).attachShadow({ mode: "open" });
    shadow.append(style.cloneNode(true));
    this.canvas = new Canvas(shadow);
    this.panel = new PanelView(panes, data, (pick) => this.pick(pick));

    if (!data.canvases[0].hasControls) {
      listenForKeys({ act() {}, canClick: () => false }, this.life.signal); // for a clicker
    }
    const last = data.views.length - 1;
    const isElsewhere = frame !== undefined && frame !== data.start.frame;
    this.move(isElsewhere ? { frame: clamp(frame, 0, last), selected: null } : data.start);
  }

  /**
   * Take the position over from the canvas.
   * @param {{frame: number, selected: ?number}} position
   */
  move(position) {
    this.start = { ...position, opened: [], revision: String(++this.revisions) };
    this.show(position);
  }

  /** @param {{frame: number, selected: ?number, typed?: number}} report */
  follow({ frame, selected, typed }) {
    if (typed === undefined) return this.show({ frame, selected });
    // The file has a tree for each of the slider's labels, so a typed α goes to the one below it.
    const { labels } = this.data.canvases[0].alpha;
    this.move({ frame: labels.filter((text) => Number(text) <= typed).length, selected: null });
  }

  /** @param {{frame: number, selected: ?number}} position */
  show({ frame, selected }) {
    const { views, nodeViews, panels, pieces, canvases, picksAreNodes } = this.data;
    this.position = { frame, selected };
    const ofNode = nodeViews.findLast(
      ({ node, first, last }) => node === selected && first <= frame && frame <= last,
    );
    const view = ofNode?.view ?? views[frame];
    const panel = panels[view.panel];
    this.sentence.textContent = view.sentence;
    if (pieces[panel.plots]) showPlots(this.plots, pieces[panel.plots]);
    this.panel.show(panel, picksAreNodes ? String(selected) : undefined);
    this.offerPreview(false);

    const { rules, ...canvas } = canvases.findLast((each) => (each.window?.first ?? 0) <= frame);
    const localFrame = frame - (canvas.window?.first ?? 0);
    const rule = rules[selected]?.findLast(([since]) => since <= localFrame)[1] ?? null;
    const data = { ...canvas, start: this.start, aside: undefined, rule };
    this.canvas.load(data, (_, report) => this.follow(report));
    this.onFrame(frame);
  }

  /** @param {string} pick */
  pick(pick) {
    const { jumps, details } = this.panel.shown;
    if (pick in jumps) return this.move({ frame: jumps[pick], selected: null });
    if (!(pick in details)) return;
    if (this.data.picksAreNodes) return this.move({ ...this.position, selected: Number(pick) });
    this.panel.show(this.panel.shown, pick);
    this.offerPreview(true);
  }

  /**
   * Hand the canvas the picked candidate's preview, as `preview_relay.js` does in the app.
   * @param {boolean} isRequested  If so, it is shown even at a node that has been decided.
   */
  offerPreview(isRequested) {
    const { detail, picked } = this.panel;
    const preview = detail ? JSON.parse(this.data.pieces[detail.preview]) : null;
    if (preview?.axis && detail.cut !== null) preview.axis.picked = detail.cut;
    const pickCut = (index) => {
      const pick = picked.replace(/\d+$/, index);
      if (pick in this.panel.shown.details) this.pick(pick);
      else this.panel.markStale(this.data.otherCut);
    };
    window.dtreePreview = { ...this.position, version: "whole", isRequested, preview, pickCut };
    if (this.data.canvases[0].hasPreviews) window.dispatchEvent(new Event("dtree-preview"));
  }

  close() {
    this.life.abort();
    this.canvas.close();
  }
}
