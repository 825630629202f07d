/** Keeps the tree's SVG in step with a drawing, and glides each node to its new place. */

import { set, svg } from "./dom.js";
import { between, GLIDE_MS, glided, Motion } from "./motion.js";
import { paintLabel, paintNode } from "./painting.js";

/** @import { Drawing } from "./fit.js" */
/** @import { Painting } from "./painting.js" */
/** @import { Words } from "./scene.js" */

const THINNEST_BRANCH = 1.2;
const THINNEST_ON_PATH = 2.4;
const THICKEST_BRANCH = { down: 10, across: 10, list: 4 };

/**
 * @typedef {{x: number, y: number, scale: number}} Transform  From a drawing's units to pixels.
 *
 * @typedef {object} NodeView
 * @property {SVGElement} node
 * @property {SVGElement} label
 * @property {SVGElement} branch
 * @property {?number} parent
 * @property {number[]} now  In pixels: x, y, scale and opacity, then its branch's points.
 * @property {number[]} to
 * @property {string} [look]  What it was last painted from.
 * @property {object} [card]
 * @property {boolean} [isLeaving]
 */

export class TreeView {
  /** @type {Map<number, NodeView>} */
  views = new Map();

  /** @param {SVGElement} picture */
  constructor(picture) {
    this.branches = svg(picture, "g", { "aria-hidden": "true" });
    this.labels = svg(picture, "g", { "aria-hidden": "true" });
    this.nodes = svg(picture, "g");
    this.motion = new Motion(this.nodes);
  }

  /** @param {number} id */
  elementOf(id) {
    return this.views.get(id).node;
  }

  /**
   * Paint a drawing's nodes, and note where each is to go. `move` then takes them there.
   * @param {Drawing} drawing
   * @param {Transform} transform
   * @param {Map<number, number>} piles  The height of each node's dots.
   * @param {Words} words
   */
  update({ nodes, places, style }, transform, piles, words) {
    const shown = new Set(nodes.map(({ id }) => id));
    for (const [id, view] of this.views) if (!shown.has(id)) dismiss(view);
    for (const node of nodes) {
      const place = places.get(node.id);
      const { x, y, scale } = transform;
      const points = place.branch.length ? place.branch : Array(6).fill([place.x, place.y]).flat();
      const pixels = [place.x, place.y, ...points].map((at, i) => (i % 2 ? y : x) + at * scale);
      const to = [pixels[0], pixels[1], scale, 1, ...pixels.slice(2)];
      const view = this.views.get(node.id) ?? this.add(node.id, node.parent?.id, to);
      Object.assign(view, { to, parent: node.parent?.id, isLeaving: false });
      repaint(view, { node, place, style, pile: piles.get(node.id) ?? 0, words }, scale);
    }
  }

  /**
   * Make a node's view, which starts unseen at its parent.
   * @param {number} id
   * @param {?number} parent
   * @param {number[]} to
   */
  add(id, parent, to) {
    const [x, y] = this.views.get(parent)?.now ?? to;
    const view = {
      branch: svg(this.branches, "path", { class: "edge" }),
      label: svg(this.labels, "g", { class: "label" }),
      node: svg(this.nodes, "g", { class: "node" }),
      parent,
      now: [x, y, to[2], 0, ...Array(6).fill([x, y]).flat()],
      to,
    };
    this.views.set(id, view);
    return view;
  }

  /**
   * Return points along the branches from the node `upper` down to `lower`, in pixels.
   * @param {number} upper
   * @param {number} lower
   * @returns {number[][]}
   */
  routeBetween(upper, lower) {
    const route = [];
    for (let id = lower; id !== upper; id = this.views.get(id).parent) {
      if (!this.views.has(id)) return [];
      route.unshift(...pointsAlong(this.views.get(id).to.slice(4)));
    }
    return route;
  }

  /** @param {boolean} animate */
  move(animate) {
    const moving = [...this.views]
      .filter(([, view]) => view.isLeaving || view.to.some((value, i) => value !== view.now[i]))
      .map(([id, view]) => ({ id, view, from: view.now }));
    this.motion.run(animate && moving.length ? GLIDE_MS : 0, (elapsed) => {
      for (const { id, view, from } of moving) {
        view.now = between(from, view.to, glided(elapsed));
        if (view.isLeaving && elapsed === Infinity) this.remove(id);
        else position(view);
      }
    });
  }

  /** @param {number} id */
  remove(id) {
    const { node, label, branch } = this.views.get(id);
    for (const element of [node, label, branch]) element.remove();
    this.views.delete(id);
  }
}

/** @param {NodeView} view */
function dismiss(view) {
  set(view.node, { "data-node": null, "data-state": null, "aria-hidden": "true" });
  Object.assign(view, { to: view.now.with(3, 0), isLeaving: true });
}

/**
 * @param {NodeView} view
 * @param {Painting} painting
 * @param {number} scale
 */
function repaint(view, painting, scale) {
  const { node, place, style, pile, words } = painting;
  const { box } = place;
  const sizes = box.isMark ? [box.width] : [box, place.label, place.stub, style, pile];
  const look = JSON.stringify([node.state, node.showsAnswer, node.hidden, words.folded, sizes]);
  if (look !== view.look || node.card !== view.card) {
    paintNode(view.node, painting);
    paintLabel(view.label, painting);
    Object.assign(view, { look, card: node.card });
    position(view);
  }
  const flags = { "data-ghost": node.state === "pruned", "data-path": node.isOnPath };
  set(view.label, flags);
  set(view.node, {
    ...flags,
    "data-node": node.id,
    "data-state": node.state,
    "aria-hidden": null,
    "data-current": node.isCurrent,
    "data-selected": node.isSelected,
  });
  const least = node.isOnPath ? THINNEST_ON_PATH : THINNEST_BRANCH;
  const range = THICKEST_BRANCH[style.direction] - THINNEST_BRANCH;
  set(view.branch, {
    ...flags,
    "data-branch": node.parent && `${node.parent.id} ${node.id}`,
    "data-dashed": node.card.share === 0 || node.skipsLevels,
    "stroke-width": scale * Math.max(least, THINNEST_BRANCH + range * node.card.share),
  });
}

/** @param {NodeView} view */
function position({ node, label, branch, now }) {
  const [x, y, scale, opacity, ...p] = now.map((value) => Math.round(value * 100) / 100);
  const placed = { transform: `translate(${x} ${y}) scale(${scale})`, opacity };
  set(node, placed);
  if (label.firstChild) set(label, placed);
  set(branch, {
    d: `M${p.slice(0, 2)}L${p.slice(2, 4)}C${p.slice(4, 10)}L${p.slice(10)}`,
    opacity,
  });
}

/**
 * Return a branch's two ends, and some points of its curve between them.
 * @param {number[]} branch
 */
function pointsAlong(branch) {
  const [start, a, b, c, d, end] = [0, 2, 4, 6, 8, 10].map((i) => branch.slice(i, i + 2));
  const curve = [0, 0.25, 0.5, 0.75, 1].map((t) => {
    const [ab, bc, cd] = [between(a, b, t), between(b, c, t), between(c, d, t)];
    return between(between(ab, bc, t), between(bc, cd, t), t);
  });
  return [start, ...curve, end];
}
