/** Draws the rows' dots, and moves each along the branches when its row changes node. */

import { set, svg } from "./dom.js";
import { between, GLIDE_MS, glided, Motion } from "./motion.js";
import { contains } from "./scene.js";

/** @import { Dot } from "./resting.js" */
/** @import { TreeView } from "./tree_view.js" */

const TRAVEL_MS = 650;
const STAGGER_MS = 350; // from the first dot's start to the last one's
const PREDICTED_MS_PER_POINT = 55; // a branch has seven points
const LONGEST_PREDICTION_MS = 2600;

/**
 * @typedef {object} DotView
 * @property {SVGElement} element
 * @property {Dot} dot
 * @property {number[]} now  In pixels: x, y and radius.
 *
 * @typedef {object} Journey
 * @property {DotView} view
 * @property {number[][]} stops  Each as `now`. A dot that only shifts has two.
 * @property {number} delay
 * @property {number} duration
 */

export class DotsView {
  /** @type {DotView[]} */
  views = [];
  /** @type {Journey[]} */
  journeys = [];
  /** The places that the dots were last sent to. */
  goals = "";

  /**
   * @param {SVGElement} layer
   * @param {TreeView} tree
   */
  constructor(layer, tree) {
    this.layer = layer;
    this.tree = tree;
    this.motion = new Motion(layer);
  }

  /**
   * @param {Dot[]} dots  In pixels.
   * @param {(dot: Dot) => {colour: string, tip: string}} describe
   * @param {boolean} animate
   * @param {boolean} isNewTimeline  If so, a predicted row starts again from the root.
   * @param {number} root
   */
  show(dots, describe, animate, isNewTimeline, root) {
    const before = Map.groupBy(this.views, ({ dot }) => keyOf(dot));
    const unused = new Set(this.views);
    const goals = dots.map(({ node, x, y, radius }) => [node.id, x, y, radius]).join();
    const journeys = dots.map((dot) => {
      const relatives = (before.get(keyOf(dot)) ?? []).filter((it) => areRelated(it.dot, dot));
      const isNew = dot.isPredicted && isNewTimeline;
      const source = isNew ? undefined : (relatives.find((it) => unused.has(it)) ?? relatives[0]);
      const canReuse = source && isWhole(source.dot) === isWhole(dot) && unused.delete(source);
      const view = canReuse ? source : this.add(dot);
      const stops = this.stopsOf(dot, source, isNew ? root : null);
      return { view, dot, stops };
    });
    // The parts of a divided row that flow back together all go to the one dot that is left.
    const arrivals = Map.groupBy(dots, keyOf);
    const merging = [...unused].flatMap((view) => {
      const dot = arrivals.get(keyOf(view.dot))?.find((it) => areRelated(it, view.dot));
      set(view.element, { "data-row": null, "data-at": null, class: "dot leaving" });
      if (dot && animate && !isWhole(view.dot))
        return [{ view, stops: this.stopsOf(dot, view, null) }];
      view.element.remove();
      return [];
    });
    for (const { view, dot } of journeys) {
      const isSame = view.dot?.node.id === dot.node.id && view.dot.share === dot.share;
      if (!isSame || isNewTimeline) paintDot(view.element, dot, describe(dot));
      view.dot = dot;
    }
    this.views = journeys.map(({ view }) => view);
    // Python's answer to a step draws the same frame again, which must not cut journeys short.
    const isUnchanged = goals === this.goals && !isNewTimeline && !unused.size;
    if (isUnchanged && animate && journeys.every(({ view }) => view.now)) return;
    this.goals = goals;
    this.travel([...journeys, ...merging], animate);
  }

  /** @param {Dot} dot */
  add(dot) {
    const element = svg(this.layer, isWhole(dot) ? "circle" : "path");
    svg(element, "title");
    return { element, dot: null, now: null };
  }

  /**
   * Return the points that a dot passes: along the branches, if it comes from another node.
   * @param {Dot} dot
   * @param {DotView | undefined} source  The dot of the same row that it was, or was a part of.
   * @param {?number} root
   */
  stopsOf(dot, source, root) {
    const end = [dot.x, dot.y, dot.radius];
    const [from, to] = [root ?? source?.dot.node.id ?? dot.node.id, dot.node.id];
    const route = this.tree.routeBetween(Math.min(from, to), Math.max(from, to));
    if (from > to) route.reverse();
    const radius = Math.max(dot.radius, source?.now[2] ?? 0);
    const stops = route.map(([x, y]) => [x, y, radius]);
    return [source?.now ?? stops[0] ?? end.with(2, 0), ...stops, end];
  }

  /**
   * @param {{view: DotView, stops: number[][]}[]} moves
   * @param {boolean} animate
   */
  travel(moves, animate) {
    for (const { view } of this.journeys) if (isLeaving(view)) view.element.remove();
    const moving = moves.filter(
      ({ view, stops }) =>
        !view.now || `${stops[0]}` !== `${stops.at(-1)}` || stops.length > 2 || isLeaving(view),
    );
    this.journeys = moving.map(({ view, stops }, index) => {
      if (stops.length === 2) return { view, stops, delay: 0, duration: GLIDE_MS };
      if (view.dot.isPredicted) {
        const duration = Math.min(LONGEST_PREDICTION_MS, PREDICTED_MS_PER_POINT * stops.length);
        return { view, stops, delay: 0, duration };
      }
      // Neighbours leave at different times, so that every branch has a stream at once.
      return { view, stops, delay: STAGGER_MS * ((index * 0.618) % 1), duration: TRAVEL_MS };
    });
    const journeys = this.journeys;
    const longest = Math.max(0, ...journeys.map(({ delay, duration }) => delay + duration));
    this.motion.run(animate ? longest : 0, (elapsed) => {
      for (const journey of journeys) {
        const { view } = journey;
        const point = pointOf(journey, elapsed);
        if (point !== view.now) place(view, point);
        if (elapsed === Infinity && isLeaving(view)) view.element.remove();
      }
    });
  }
}

/**
 * @param {DotView} view
 * @param {number[]} point
 */
function place(view, point) {
  const [x, y, radius] = point.map((value) => Math.round(value * 100) / 100);
  const { element } = view;
  const isResized = view.now?.[2] !== point[2];
  view.now = point;
  if (!isWhole(view.dot)) {
    element.setAttribute("transform", `matrix(${radius} 0 0 ${radius} ${x} ${y})`);
    return;
  }
  // The browser draws hundreds of moving circles faster by these than by a transform each.
  element.setAttribute("cx", String(x));
  element.setAttribute("cy", String(y));
  if (isResized) element.setAttribute("r", String(radius));
}

/** @param {Dot} dot */
function keyOf({ row, isPredicted }) {
  return isPredicted ? "predicted" : row;
}

/**
 * Whether one dot's node is the other's, or lies below it.
 * @param {Dot} a
 * @param {Dot} b
 */
function areRelated(a, b) {
  return contains(a.node, b.node.id) || contains(b.node, a.node.id);
}

/** @param {Dot} dot */
function isWhole({ share }) {
  return share > 0.995;
}

/** @param {DotView} view */
function isLeaving({ element }) {
  return element.classList.contains("leaving");
}

/**
 * @param {SVGElement} element
 * @param {Dot} dot
 * @param {{colour: string, tip: string}} description
 */
function paintDot(element, dot, { colour, tip }) {
  set(element, {
    class: dot.isPredicted ? "dot predicted" : "dot",
    d: !isWhole(dot) && outlineOf(dot.share),
    fill: colour,
    "data-row": dot.row ?? "",
    "data-at": dot.node.id,
    "data-share": !isWhole(dot) && dot.share,
  });
  element.firstChild.textContent = tip;
}

/**
 * Return the shape of a part of a row: a ring of radius 1, with that share of it filled in.
 * @param {number} share
 */
function outlineOf(share) {
  const whole = "M0,-1A1,1 0 1 1 0,1A1,1 0 1 1 0,-1z";
  const angle = 2 * Math.PI * share;
  const hole = "M0,-.78A.78,.78 0 1 0 0,.78A.78,.78 0 1 0 0,-.78z";
  const end = [Math.sin(angle), -Math.cos(angle)].map((value) => value.toFixed(3));
  return `${whole}${hole}M0,0V-1A1,1 0 ${Number(share > 0.5)} 1 ${end}z`;
}

/**
 * Return where a dot is after this many milliseconds. It covers equal lengths in equal times,
 * apart from starting and stopping.
 * @param {Journey} journey
 * @param {number} elapsed
 */
function pointOf({ stops, delay, duration }, elapsed) {
  if (stops.length === 2) return between(stops[0], stops[1], glided(elapsed));
  const time = (elapsed - delay) / duration;
  if (time <= 0) return stops[0];
  if (time >= 1) return stops.at(-1);
  const lengths = stops.slice(1).map(([x, y], i) => Math.hypot(x - stops[i][0], y - stops[i][1]));
  let left = lengths.reduce((a, b) => a + b) * time * time * (3 - 2 * time);
  for (const [i, length] of lengths.entries()) {
    if (left < length) return between(stops[i], stops[i + 1], left / length);
    left -= length;
  }
  return stops.at(-1);
}
