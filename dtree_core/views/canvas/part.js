/**
 * The part of a large tree to read: the way to the node in hand, and as much more as there is room
 * for. The other nodes are folded into these.
 */

import { contains, isLiving } from "./scene.js";

/** @import { SceneNode } from "./scene.js" */

const FEW_SIBLINGS = 6;

/**
 * Return the nodes that are on the path or lead to the selected one, or else the root.
 * @param {SceneNode[]} scene
 */
export function pathOf(scene) {
  const living = scene.filter(isLiving);
  const selected = living.find(({ isSelected }) => isSelected);
  const path = living.filter((node) => node.isOnPath || (selected && contains(node, selected.id)));
  return path.length ? path : living.slice(0, 1);
}

/**
 * Return the path with its nodes' children: all of them, or else only those of small families.
 * @param {SceneNode[]} path
 * @param {boolean} withLargeFamilies
 * @returns {Set<SceneNode>}
 */
export function aroundPath(path, withLargeFamilies) {
  const parents = path.filter((node) => {
    const isEnd = !node.children.some((child) => path.includes(child));
    return withLargeFamilies || isEnd || node.children.length <= FEW_SIBLINGS;
  });
  return new Set([...path, ...parents.flatMap(({ children }) => children.filter(isLiving))]);
}

/**
 * Return the root, and what `aroundPath` gives for the path's last `length` nodes.
 * @param {SceneNode[]} path
 * @param {number} length
 * @param {boolean} withLargeFamilies
 */
export function aroundEnd(path, length, withLargeFamilies) {
  return aroundPath(path.slice(-length), withLargeFamilies).add(path[0]);
}

/**
 * Add children to `part`, a whole family at a time, for as long as it `fits`.
 *
 * Families that were on show come first, so that little moves. Then come those below the end of
 * the path, and then the rest, each by their rows.
 * @param {Set<SceneNode>} part
 * @param {SceneNode} end
 * @param {Set<number>} shownBefore
 * @param {(part: Set<SceneNode>) => boolean} fits
 */
export function widened(part, end, shownBefore, fits) {
  /** @param {SceneNode} node */
  const livingChildren = (node) => node.children.filter(isLiving);
  /** @param {SceneNode} node */
  const priority = (node) => {
    const wasOpen = livingChildren(node).every(({ id }) => shownBefore.has(id));
    return 2 * Number(wasOpen) + Number(end.isSelected && contains(end, node.id)) + node.card.share;
  };
  /** @param {SceneNode} node */
  const isFolded = (node) =>
    livingChildren(node).length > 0 &&
    ![...part].some((it) => it !== node && contains(node, it.id));

  const waiting = [...part].filter(isFolded);
  while (waiting.length) {
    const children = livingChildren(waiting.sort((a, b) => priority(a) - priority(b)).pop());
    const wider = new Set([...part, ...children]);
    if (!fits(wider)) continue;
    part = wider;
    waiting.push(...children.filter(isFolded));
  }
  return part;
}
