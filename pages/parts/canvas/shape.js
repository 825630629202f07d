/** A large tree's whole shape: cards for the top levels that have room, and marks for the rest. */

import { measureCard, measureMark } from "./cards.js";
import { fitsDown, levelsOf, placeInLevels } from "./levels.js";
import { holdsRows, isLiving, subscene } from "./scene.js";

/** @import { Box } from "./cards.js" */
/** @import { Style } from "./styles.js" */
/** @import { Drawing } from "./fit.js" */
/** @import { Room } from "./levels.js" */
/** @import { SceneNode, Words } from "./scene.js" */

/** @type {Style} */
const SHAPE_STYLE = { direction: "down", widest: 130, isInline: true, airiness: 2.4 };
const CARD_LEVELS = [3, 2, 1];
const DOT_AREA = 5.2 ** 2; // of a leaf's mark, for each dot in it
const SMALLEST_LEAF = 6;
const SPLIT_MARK = 4;
const MARK_SCALES = [1.5, 1.2, 1, 0.8, 0.6, 0.4, 0.2];
const LEAST_SCALE_BESIDE_CARDS = 0.8;

/**
 * @param {SceneNode[]} scene
 * @param {Room} room
 * @param {Words} words
 * @returns {Drawing}
 */
export function drawShape(scene, room, words) {
  const living = subscene(scene.filter(isLiving));
  /** @type {(nodes: SceneNode[], cardLevels: number, scale: number) => Map<number, Box>} */
  const boxesOf = (nodes, cardLevels, scale) => {
    const cards = new Set(levelsOf(nodes).slice(0, cardLevels).flat().filter(isLiving));
    /** @param {SceneNode} node */
    const boxOf = (node) =>
      cards.has(node)
        ? measureCard(node, SHAPE_STYLE, words, false)
        : measureMark(diameterOf(node, scale));
    return new Map(nodes.map((node) => [node.id, boxOf(node)]));
  };
  /** @type {(nodes: SceneNode[], cardLevels: number) => number | undefined} */
  const largestScale = (nodes, cardLevels) =>
    MARK_SCALES.find((scale) => fitsDown(nodes, boxesOf(nodes, cardLevels, scale), room));

  // Cards may make the marks a little smaller. Ghosts may too, but never cost a card.
  const least = Math.min(LEAST_SCALE_BESIDE_CARDS, largestScale(living, 0) ?? Infinity);
  const cardLevels = CARD_LEVELS.find((n) => largestScale(living, n) >= least) ?? 0;
  const withGhosts = subscene(scene.filter(({ state }) => state));
  const nodes = largestScale(withGhosts, cardLevels) ? withGhosts : living;
  const scale = largestScale(nodes, cardLevels);
  const boxes = boxesOf(nodes, cardLevels, scale ?? MARK_SCALES.at(-1));
  // If even the smallest marks do not fit, the picture scrolls.
  const unbounded = { ...room, width: nodes.length * SMALLEST_LEAF, height: Infinity };
  const placement = placeInLevels(nodes, boxes, SHAPE_STYLE, scale ? room : unbounded);
  return { nodes, style: SHAPE_STYLE, ...placement };
}

/**
 * A node that holds rows has a mark whose area follows them.
 * @param {SceneNode} node
 * @param {number} scale
 */
function diameterOf(node, scale) {
  if (node.state === "split") return SPLIT_MARK * Math.min(1, scale);
  const area = holdsRows(node) ? DOT_AREA * node.card.dots.length : 0;
  return scale * Math.sqrt(SMALLEST_LEAF ** 2 + area);
}
