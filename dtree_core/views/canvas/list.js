/** Places a tree as an indented list, a node to a line: for one too deep or wordy for levels. */

import { labelSize, PADDING, STUB_HEIGHT } from "./cards.js";
import { clamp, sum } from "./dom.js";

/** @import { Box } from "./cards.js" */
/** @import { Place, Placement, Room } from "./levels.js" */
/** @import { SceneNode } from "./scene.js" */

const INDENT = { least: 13, most: 34 };
const LINE_GAP = { least: 1, most: 9 };
const TRAY_WIDTH = { least: 26, most: 130 };
const TRUNK = 6; // from the start of a line to where its children's branches hang
const CORNER = 6;

/**
 * Return each node's place, or null if the nodes do not fit.
 * @param {SceneNode[]} nodes
 * @param {Map<number, Box>} boxes
 * @param {Room} room
 * @returns {?Placement}
 */
export function placeInList(nodes, boxes, room) {
  const lines = [...linesUnder(nodes.filter(({ parent }) => !parent))].map(({ node, depth }) => {
    const box = boxes.get(node.id);
    const [label, stub] = [labelSize(box.label), labelSize(box.stub)];
    const width = label.width + box.width + (stub.width && stub.width + 8);
    return { node, depth, box, label, stub, width, height: Math.max(box.height, label.height) };
  });
  const needed = sum(lines.map(({ height }) => height + LINE_GAP.least));
  /** @param {number} indent */
  const widthAt = (indent) => Math.max(...lines.map(({ depth, width }) => depth * indent + width));
  const spare = room.width - TRAY_WIDTH.least - widthAt(INDENT.least);
  if (needed > room.height || spare < 0) return null;

  const deepest = Math.max(1, ...lines.map(({ depth }) => depth));
  const indent = Math.min(INDENT.most, INDENT.least + spare / 2 / deepest);
  const trayWidth = Math.min(TRAY_WIDTH.most, room.width - widthAt(indent));
  const easyGap = LINE_GAP.least + (room.easyHeight - needed) / lines.length;
  const gap = clamp(easyGap, LINE_GAP.least, LINE_GAP.most);

  /** @type {Map<number, Place>} */
  const places = new Map();
  /** @type {Map<number, number>} */
  const feet = new Map();
  let top = 0;
  for (const { node, depth, box, label, stub, height } of lines) {
    const [left, middle] = [depth * indent, top + height / 2];
    const width = box.width + (box.isMark ? 0 : trayWidth);
    const trunk = left - indent + TRUNK;
    const corner = [trunk, middle - CORNER, trunk, middle, trunk, middle, trunk + CORNER, middle];
    const inside = { width: trayWidth - PADDING, height: box.height - 6 };
    places.set(node.id, {
      box: { ...box, width },
      x: left + label.width + width / 2,
      y: middle - box.height / 2,
      label: { x: -(width + label.width) / 2, y: (box.height - label.height) / 2 },
      stub: { x: (width + stub.width) / 2 + 5, y: (box.height - STUB_HEIGHT) / 2 },
      tray: { x: width / 2 - trayWidth, y: 3, ...inside },
      branch: node.parent ? [trunk, feet.get(node.parent.id), ...corner, left, middle] : [],
    });
    feet.set(node.id, middle + (node.parent ? label.height : box.height) / 2);
    top += height + gap;
  }
  return { places, width: widthAt(indent) + trayWidth, height: top - gap };
}

/**
 * Yield these nodes and all below them, depth first.
 * @param {SceneNode[]} nodes
 * @returns {Generator<{node: SceneNode, depth: number}>}
 */
function* linesUnder(nodes, depth = 0) {
  for (const node of nodes) {
    yield { node, depth };
    yield* linesUnder(node.children, depth + 1);
  }
}
