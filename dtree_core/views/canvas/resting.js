/** Where each dot rests in a drawing: in the node that holds its row. */

import { block, disc, fewestLines, LARGEST_PITCH, largestPitch } from "./piles.js";
import { contains, holdsRows } from "./scene.js";

/** @import { Drawing } from "./fit.js" */
/** @import { Spot } from "./piles.js" */
/** @import { DotPart, SceneNode, Timeline } from "./scene.js" */

// All cards share one size of dot, down to this. A card that needs smaller ones has its own.
const LEAST_SHARED_PITCH = 5;
const PREDICTED_RADIUS = 7;

/**
 * @typedef {object} DotRow  A row, or a part of one, at a node.
 * @property {?number} row  Null for a predicted row that was typed.
 * @property {number} share
 * @property {{id: number, end: number}} node
 * @property {boolean} [isPredicted]
 *
 * @typedef {DotRow & Spot} Dot
 */

/**
 * Return the dots, and the height that they take in each card.
 * @param {Drawing} drawing
 * @param {Timeline["predicted"]} predicted
 * @param {?SceneNode} previewed  The rows under this node are in its preview instead.
 * @returns {{dots: Dot[], piles: Map<number, number>}}
 */
export function restingDots({ nodes, places, style }, predicted, previewed) {
  const holders = nodes
    .filter((node) => holdsRows(node) && !(previewed && contains(previewed, node.id)))
    .map((node) => {
      const parts = node.card.dots.filter((part) => rowOf(part) !== predicted?.row);
      const place = places.get(node.id);
      return { node, parts, place, pitch: largestPitch(parts.length, place.tray) };
    });
  const inCards = holders.filter(({ place }) => !place.box.isMark).map(({ pitch }) => pitch);
  const shared = Math.max(LEAST_SHARED_PITCH, Math.min(LARGEST_PITCH, ...inCards));

  /** @type {Dot[]} */
  const dots = [];
  const piles = new Map();
  for (const { node, parts, place, pitch: most } of holders) {
    const { x, y, box, tray } = place;
    if (box.isMark) {
      const radius = box.width / 2;
      dots.push(...dotsAt(node, parts, disc(parts.length, radius, { x, y: y + radius })));
    } else if (parts.length) {
      const pitch = Math.min(shared, most);
      const lines = fewestLines(parts.length, pitch, tray.width);
      const isList = style.direction === "list";
      const width = isList ? Math.ceil(parts.length / lines) * pitch : tray.width;
      const height = isList ? tray.height : lines * pitch;
      const middle = { x: x + tray.x + width / 2, y: y + tray.y + height / 2 };
      dots.push(...dotsAt(node, parts, block(parts.length, pitch, lines, middle)));
      piles.set(node.id, height);
    }
    if (predicted && node.card.routeShare) {
      const corner = { x: x - box.width / 2 - 1, y, radius: PREDICTED_RADIUS };
      const share = node.card.routeShare;
      dots.push({ row: predicted.row, share, node, isPredicted: true, ...corner });
    }
  }
  return { dots, piles };
}

/**
 * @param {DotRow["node"]} node
 * @param {DotPart[]} parts
 * @param {Spot[]} spots
 * @returns {Dot[]}
 */
export function dotsAt(node, parts, spots) {
  return parts.map((part, index) => {
    const share = Array.isArray(part) ? part[1] : 1;
    return { row: rowOf(part), share, node, ...spots[index] };
  });
}

/** @param {DotPart} part */
function rowOf(part) {
  return Array.isArray(part) ? part[0] : part;
}
