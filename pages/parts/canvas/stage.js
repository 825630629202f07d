/** Keeps the SVG in step with a scene, and glides every node from where it is to where it goes. */

import { LABEL_HEIGHT, paintLabel, paintNode } from "./cards.js";
import { set, svg } from "./dom.js";

const GLIDE_MS = 300;
const THINNEST = 1.2;
const THICKEST = 9;
const THICKEST_TO_CHIP = 3.5;

export class Stage {
  /** @type {Map<number, object>} by node id: its elements, and where it is, was and is going */
  figures = new Map();
  view = { now: null, from: null, to: null };

  constructor(picture) {
    this.world = svg(picture, "g");
    [this.edges, this.labels, this.nodes] = [0, 1, 2].map(() => svg(this.world, "g"));
    for (const layer of [this.edges, this.labels]) layer.ariaHidden = true;
  }

  elementOf(id) {
    return this.figures.get(id).node;
  }

  /** Show `actors` at `spots`, seen through `view` ({x, y, scale}). */
  show(actors, spots, view, words, animate) {
    const shown = new Map(actors.filter(({ state }) => state).map((actor) => [actor.id, actor]));
    for (const [id, figure] of this.figures) {
      if (!shown.has(id)) this.dismiss(figure);
    }
    for (const actor of shown.values()) {
      const figure = this.figures.get(actor.id) ?? this.admit(actor, spots.get(actor.id));
      this.dress(figure, actor, spots.get(actor.id), words);
    }
    this.view.to = view;
    this.glide(animate && !matchMedia("(prefers-reduced-motion: reduce)").matches);
  }

  /** A new node slides out from under its parent. */
  admit(actor, spot) {
    const origin = this.figures.get(actor.parent?.id)?.now ?? spot;
    const figure = {
      edge: svg(this.edges, "path", { class: "edge" }),
      label: svg(this.labels, "g", { class: "label" }),
      node: svg(this.nodes, "g", { class: "node" }),
      now: { x: origin.x, y: origin.y, height: spot.height, opacity: 0 },
    };
    this.figures.set(actor.id, figure);
    return figure;
  }

  dismiss(figure) {
    set(figure.node, { "data-node": null, "data-state": null, "aria-hidden": "true" });
    figure.to = { ...figure.now, opacity: 0 };
  }

  dress(figure, actor, spot, words) {
    const { id, state, look, hidden } = actor;
    const costume = JSON.stringify([state, look, hidden, spot.width, spot.height, words.folded]);
    if (costume !== figure.costume) {
      paintNode(figure.node, actor, spot, words);
      paintLabel(figure.label, actor, spot);
    }
    const marks = { "data-ghost": state === "pruned", "data-path": actor.isOnPath };
    set(figure.label, marks);
    set(figure.node, {
      ...marks,
      "data-node": id,
      "data-state": state,
      "aria-hidden": null,
      "data-current": actor.isCurrent,
      "data-selected": actor.isSelected,
    });
    set(figure.edge, {
      ...marks,
      "data-dashed": look.flow === 0 || actor.skips,
      "stroke-width":
        THINNEST + ((spot.isCard ? THICKEST : THICKEST_TO_CHIP) - THINNEST) * look.flow,
    });
    figure.costume = costume;
    figure.parent = this.figures.get(actor.parent?.id);
    figure.rise = spot.isCard ? LABEL_HEIGHT - 4 : 0;
    figure.to = { x: Math.round(spot.x * 2) / 2, y: spot.y, height: spot.height, opacity: 1 };
  }

  glide(animate) {
    cancelAnimationFrame(this.request);
    const moving = [this.view, ...this.figures.values()];
    const start = performance.now();
    const duration = animate && this.view.now ? GLIDE_MS : 0;
    for (const it of moving) it.from = it.now ?? it.to;
    const tick = () => {
      const progress = duration ? Math.min(1, (performance.now() - start) / duration) : 1;
      for (const it of moving) it.now = blend(it.from, it.to, 1 - (1 - progress) ** 3);
      this.draw();
      set(this.world, { "data-gliding": progress < 1 });
      if (progress < 1) this.request = requestAnimationFrame(tick);
      else this.clearLeavers();
    };
    tick();
  }

  draw() {
    const { x, y, scale } = this.view.now;
    set(this.world, { transform: `translate(${x} ${y}) scale(${scale})` });
    for (const { node, label, edge, parent, rise, now } of this.figures.values()) {
      const placed = { transform: `translate(${now.x} ${now.y})`, opacity: now.opacity };
      set(node, placed);
      if (label.firstChild) set(label, placed);
      set(edge, { d: parent ? branchPath(parent.now, now, rise) : null, opacity: now.opacity });
    }
  }

  clearLeavers() {
    for (const [id, figure] of this.figures) {
      if (figure.to.opacity > 0) continue;
      for (const element of [figure.node, figure.label, figure.edge]) element.remove();
      this.figures.delete(id);
    }
  }
}

function blend(from, to, share) {
  const mix = ([name, value]) => [name, from[name] + (value - from[name]) * share];
  return Object.fromEntries(Object.entries(to).map(mix));
}

/** A curve from the parent's foot to the child's label, which is `rise` above the child. */
function branchPath(parent, child, rise) {
  const top = parent.y + parent.height - 2;
  const foot = Math.max(top, child.y - rise);
  const [early, late] = [top + (foot - top) * 0.6, top + (foot - top) * 0.1];
  return `M${parent.x},${top}C${parent.x},${early} ${child.x},${late} ${child.x},${foot}`;
}
