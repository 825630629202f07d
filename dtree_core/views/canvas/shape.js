/** A large tree's whole shape: cards for the top levels that have room, and marks for the rest. */

import { measureCard, measureMark } from "./cards.js";
import { fitsDown, levelsOf, placeInLevels } from "./levels.js";
import { holdsRows } from "./scene.js";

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
 * Every node of the layout keeps the room that it needs in any frame. So the tree shrinks in
 * place as α rises, until it is small enough for the next layout.
 * @param {SceneNode[]} scene
 * @param {Room} room
 * @param {Words} words
 * @returns {Drawing}
 */
export function drawShape(scene, room, words) {
  const topLevels = levelsOf(scene).slice(0, CARD_LEVELS[0]);
  /** @type {(node: SceneNode) => [number, Box]} */
  const cardOf = (node) => [node.id, measureCard(node, SHAPE_STYLE, words, true)];
  const cards = topLevels.map((level) => level.map(cardOf));
  /** @type {(cardLevels: number, scale: number) => Map<number, Box>} */
  const boxesOf = (cardLevels, scale) => {
    /** @type {(node: SceneNode) => [number, Box]} */
    const markOf = (node) => [node.id, measureMark(diameterOf(node, node.canBeLeaf, scale))];
    return new Map([...scene.map(markOf), ...cards.slice(0, cardLevels).flat()]);
  };
  /** @type {(cardLevels: number, scale: number) => boolean} */
  const fits = (cardLevels, scale) => fitsDown(scene, boxesOf(cardLevels, scale), room);

  const alone = MARK_SCALES.find((scale) => fits(0, scale));
  const least = Math.min(LEAST_SCALE_BESIDE_CARDS, alone ?? Infinity);
  const cardLevels = CARD_LEVELS.find((n) => fits(n, least)) ?? 0;
  const scales = MARK_SCALES.filter((scale) => scale <= alone);
  const scale = scales.find((each) => fits(cardLevels, each)) ?? MARK_SCALES.at(-1);
  // If even the smallest marks do not fit, the picture scrolls.
  const unbounded = { ...room, width: scene.length * SMALLEST_LEAF, height: Infinity };
  const boxes = boxesOf(cardLevels, scale);
  const placement = placeInLevels(scene, boxes, SHAPE_STYLE, alone ? room : unbounded);

  const nodes = scene.filter(({ state }) => state);
  for (const node of nodes) {
    const [place, above] = [node, node.parent].map((each) => placement.places.get(each?.id));
    if (place.box.isMark) place.box = measureMark(diameterOf(node, false, scale));
    if (above?.box.isMark) place.branch[1] = above.y + above.box.height / 2;
  }
  return { nodes, style: SHAPE_STYLE, ...placement };
}

/**
 * A node that holds rows has a mark whose area follows them.
 * @param {SceneNode} node
 * @param {boolean} asLeaf  Whether to measure it as if it held them.
 * @param {number} scale
 */
function diameterOf(node, asLeaf, scale) {
  if (!asLeaf && !holdsRows(node) && !node.showsAnswer) return SPLIT_MARK * Math.min(1, scale);
  return scale * Math.sqrt(SMALLEST_LEAF ** 2 + DOT_AREA * node.card.dots.length);
}
