/** Finds the room that the tree does not need yet, for the preview of a split. */

import { labelSize, STUB_HEIGHT } from "./cards.js";
import { clamp } from "./dom.js";

/** @import { Fitted } from "./fit.js" */
/** @import { Room } from "./levels.js" */

/** @typedef {{left: number, top: number, right: number, bottom: number}} Rectangle */

export const PREVIEW_ROOM = { width: 250, height: 140, margin: 14 }; // the least
const LARGEST_PREVIEW = { width: 760, height: 330 };
const BONUS_UNDER_NODE = 2.5;

/**
 * Return the best empty rectangle that stands on the room's foot, or null if none is large enough.
 * @param {Fitted} fitted
 * @param {number} id  The node to preview. Room that lies under it is preferred.
 * @param {Room} room
 * @returns {?Rectangle}
 */
export function freeRoom(fitted, id, room) {
  const { drawing, scale, left: offset } = fitted;
  const { margin } = PREVIEW_ROOM;
  const taken = takenRoom(fitted);
  const place = drawing.places.get(id);
  if (!place) return null;
  const node = { x: offset + place.x * scale, foot: (place.y + place.box.height) * scale };

  let [best, bestMerit] = [null, 0];
  for (const top of new Set([0, ...taken.map(({ bottom }) => bottom + margin)])) {
    const height = Math.min(LARGEST_PREVIEW.height, room.height - top);
    if (height < PREVIEW_ROOM.height - 1) continue;
    const inTheWay = taken.filter(({ bottom }) => bottom + margin > top);
    for (const [from, to] of gapsBetween(inTheWay, room.width)) {
      const width = Math.min(LARGEST_PREVIEW.width, to - from);
      const isUnder = top >= node.foot && from <= node.x && node.x <= to;
      const merit = width * height * (isUnder ? BONUS_UNDER_NODE : 1);
      if (width < Math.min(PREVIEW_ROOM.width, room.width) - 1 || merit <= bestMerit) continue;
      const left = clamp(node.x - width / 2, from, to - width);
      const upper = clamp(node.foot + 2 * margin, top, room.height - height);
      [best, bestMerit] = [
        { left, right: left + width, top: upper, bottom: upper + height },
        merit,
      ];
    }
  }
  return best;
}

/**
 * Return a rectangle around each card, label, stub and branch on show.
 * @param {Fitted} fitted
 * @returns {Rectangle[]}
 */
export function takenRoom({ drawing, scale, left: offset }) {
  /** @type {(xs: number[], ys: number[]) => Rectangle} */
  const around = (xs, ys) => ({
    left: offset + Math.min(...xs) * scale,
    right: offset + Math.max(...xs) * scale,
    top: Math.min(...ys) * scale,
    bottom: Math.max(...ys) * scale,
  });
  return drawing.nodes.flatMap(({ id }) => {
    const { x, y, box, label, stub, tray, branch } = drawing.places.get(id);
    const halves = [box.width, labelSize(box.label).width, labelSize(box.stub).width];
    const middles = [x, x + label.x, x + stub.x];
    const xs = middles.flatMap((middle, i) => [middle - halves[i] / 2, middle + halves[i] / 2]);
    const foot = Math.max(box.height, tray.y + tray.height) + (box.stub.width ? STUB_HEIGHT : 0);
    const card = around(xs, [y + Math.min(0, label.y), y + foot]);
    const coordinates = [0, 1].map((axis) => branch.filter((_, i) => i % 2 === axis));
    return branch.length ? [card, around(coordinates[0], coordinates[1])] : [card];
  });
}

/**
 * Return the stretches from 0 to `width` that no rectangle comes near.
 * @param {Rectangle[]} rectangles
 * @param {number} width
 */
function gapsBetween(rectangles, width) {
  const gaps = [];
  let from = 0;
  for (const { left, right } of rectangles.toSorted((a, b) => a.left - b.left)) {
    gaps.push([from, left - PREVIEW_ROOM.margin]);
    from = Math.max(from, right + PREVIEW_ROOM.margin);
  }
  return [...gaps, [from, width]];
}
