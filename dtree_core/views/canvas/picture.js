/** Draws one scene, in three layers: the tree, the preview of a split, and the dots. */

import { html, set, svg } from "./dom.js";
import { DotsView } from "./dots.js";
import { fit } from "./fit.js";
import { takenRoom } from "./free_room.js";
import { PreviewView } from "./preview.js";
import { restingDots } from "./resting.js";
import { TreeView } from "./tree_view.js";

/** @import { Fitted } from "./fit.js" */
/** @import { Preview } from "./preview.js" */
/** @import { Dot } from "./resting.js" */
/** @import { SceneNode, Timeline, Words } from "./scene.js" */
/** @import { Transform } from "./tree_view.js" */

const EDGE = { side: 10, top: 11, bottom: 5 }; // pixels around the drawing
const RULE_LINE = 26; // kept free if it can be, so that a short rule moves nothing
const NEAR_MISS = 12; // pixels
const MOST_DROP = 70; // of a small finished tree, towards the middle of the picture

/**
 * @typedef {object} Shot  What to draw, besides the scene.
 * @property {Timeline} timeline
 * @property {Words} words
 * @property {"shape" | "part"} view
 * @property {?SceneNode} previewed
 * @property {?Preview} preview
 * @property {boolean} hasPreviews  In any frame.
 * @property {boolean} isGrowing
 * @property {number} ruleHeight
 * @property {boolean} animate
 */

export class Picture {
  /** @type {Set<number>} The nodes last drawn. */
  shown = new Set();

  /**
   * @param {HTMLElement} parent
   * @param {(index: number) => void} onCut
   */
  constructor(parent, onCut) {
    this.viewport = html(parent, "div", { class: "viewport" });
    this.layers = html(this.viewport, "div", { class: "layers" });
    this.svg = svg(this.layers, "svg", { class: "picture", "aria-describedby": "keys" });
    this.tree = new TreeView(this.svg);
    this.preview = new PreviewView(svg(this.layers, "svg", { class: "over" }), this.layers, onCut);
    this.dotsLayer = svg(this.layers, "svg", { class: "over dots", "aria-hidden": "true" });
    this.dots = new DotsView(this.dotsLayer, this.tree);
  }

  /**
   * @param {SceneNode[]} scene
   * @param {Shot} shot
   * @returns {Fitted}
   */
  show(scene, shot) {
    const { timeline, words, animate } = shot;
    const type = Number(getComputedStyle(this.viewport).getPropertyValue("--type"));
    const { offsetWidth, offsetHeight } = this.viewport;
    const tall = Math.max(100, offsetHeight - EDGE.top - EDGE.bottom);
    const room = {
      width: Math.max(100, offsetWidth - 2 * EDGE.side) / type,
      height: (tall - shot.ruleHeight) / type,
      easyHeight: (tall - Math.max(shot.ruleHeight, RULE_LINE * type)) / type,
    };
    const fitted = fit(scene, {
      room,
      words,
      view: shot.view,
      previewed: shot.previewed?.id ?? null,
      isGrowing: shot.isGrowing,
      keepsPath: Boolean(timeline.predicted),
      shownBefore: this.shown,
    });
    const { drawing } = fitted;
    const spare = room.easyHeight - drawing.height * fitted.scale;
    const drop = shot.hasPreviews ? 0 : Math.min(MOST_DROP, Math.max(0, spare / 3));
    const inRoom = { x: EDGE.side, y: EDGE.top + drop * type, scale: type };
    const inDrawing = { ...inRoom, x: EDGE.side + fitted.left * type, scale: fitted.scale * type };

    const previewed = fitted.previewRoom && shot.previewed;
    const resting = restingDots(drawing, timeline.predicted, previewed);
    const dots = resting.dots
      .map((dot) => ({ ...dot, radius: dot.radius * (timeline.sizes[dot.row] ?? 1) }))
      .map((dot) => inPixels(dot, inDrawing));
    if (previewed) {
      const place = { ...fitted.previewRoom, stem: stemOf(fitted, previewed.id) };
      const { scale } = timeline.legend;
      const sorted = this.preview.show(previewed, shot.preview, place, inRoom, words, scale);
      dots.push(...sorted.map((dot) => inPixels(dot, inRoom)));
    } else {
      this.preview.hide();
    }

    const isNewTimeline = timeline !== this.timeline;
    const isFirst = !this.timeline;
    this.timeline = timeline;
    this.tree.update(drawing, inDrawing, resting.piles, words);
    const root = drawing.nodes[0].id;
    this.dots.show(dots, (dot) => describeDot(dot, shot), animate, isNewTimeline, root);
    this.tree.move(animate && !isFirst);
    this.shown = new Set(drawing.nodes.map(({ id }) => id));
    set(this.svg, { "data-has-selection": scene.some(({ isSelected }) => isSelected) });
    this.scrollTo(fitted, inDrawing, room, shot.ruleHeight);
    return fitted;
  }

  /**
   * Return the id of the node that was clicked, or null. A mark is small, so a near miss counts.
   * @param {MouseEvent} event
   */
  nodeAt(event) {
    const target = /** @type {HTMLElement} */ (event.target);
    const id = target.dataset.at ?? target.closest("[data-node]")?.getAttribute("data-node");
    if (id !== undefined) return Number(id);
    let [nearest, least] = [null, NEAR_MISS];
    for (const mark of this.svg.querySelectorAll("[data-node][data-mark] > .box")) {
      const { x, y, width } = mark.getBoundingClientRect();
      const distance = Math.hypot(x + width / 2 - event.x, y + width / 2 - event.y) - width / 2;
      if (distance >= least) continue;
      [nearest, least] = [Number(mark.parentElement.dataset.node), distance];
    }
    return nearest;
  }

  /**
   * Let a drawing scroll if it is larger than its room, and keep the end of the path in sight.
   * @param {Fitted} fitted
   * @param {Transform} transform
   * @param {{width: number, height: number}} room
   * @param {number} ruleHeight
   */
  scrollTo({ drawing }, { y, scale }, room, ruleHeight) {
    const [isWide, isTall] = [drawing.width > room.width + 1, drawing.height > room.height + 1];
    const { style } = this.layers;
    style.width = isWide ? `${drawing.width * scale + 2 * EDGE.side}px` : "";
    style.height = isTall ? `${y + drawing.height * scale + EDGE.bottom + ruleHeight}px` : "";
    const end = drawing.nodes.findLast(({ isOnPath }) => isOnPath);
    if (!isTall || !end) return;
    const top = y + drawing.places.get(end.id).y * scale - this.viewport.scrollTop;
    const inSight = room.height * scale;
    if (top < 0 || top > inSight) this.viewport.scrollTop += top - inSight / 2;
  }
}

/**
 * @param {Dot} dot
 * @param {Transform} transform
 * @returns {Dot}
 */
function inPixels(dot, { x, y, scale }) {
  return { ...dot, x: x + dot.x * scale, y: y + dot.y * scale, radius: dot.radius * scale };
}

/**
 * Return the ends of a line from a node down to its preview, or null if something is in the way.
 * @param {Fitted} fitted
 * @param {number} id
 */
function stemOf(fitted, id) {
  const { drawing, scale, left, previewRoom } = fitted;
  const place = drawing.places.get(id);
  const [x, top] = [left + place.x * scale, (place.y + place.box.height) * scale];
  const isUnder = previewRoom.left + 10 < x && x < previewRoom.right - 10 && top < previewRoom.top;
  const isBlocked = takenRoom(fitted).some(
    (it) => it.left <= x && x <= it.right && it.top > top - 4,
  );
  return isUnder && !isBlocked ? [x, top, x, previewRoom.top] : null;
}

/**
 * @param {Dot} dot
 * @param {Shot} shot
 */
function describeDot({ row, share, isPredicted }, { timeline, preview, words }) {
  const part = share < 1 ? ` × ${Math.round(share * 100) / 100}` : "";
  if (isPredicted) return { colour: "currentColor", tip: words.predictedRow + part };
  const [colour, answer] = timeline.answers[row] ?? preview.answers[row];
  const name = typeof answer === "number" ? timeline.legend.classes[answer][0] : answer;
  const [number] = String(row).split("."); // see `DotId` in dots.py
  return { colour, tip: words.row.replace("#", number) + part + words.separator + name };
}
