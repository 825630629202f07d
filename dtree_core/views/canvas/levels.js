/**
 * Fits Graphviz's layout into the room there is, level by level, down or across.
 *
 * Graphviz says where each node belongs within its level. A level that is too wide is squeezed,
 * with its order kept. Branches run only in the empty bands between levels, so none can pass behind
 * a card or cross another.
 */

import { BAR_HEIGHT, labelSize, PADDING, STUB_HEIGHT } from "./cards.js";
import { clamp, sum } from "./dom.js";
import { LARGEST_PITCH } from "./piles.js";

/** @import { Box } from "./cards.js" */
/** @import { Style } from "./styles.js" */
/** @import { SceneNode } from "./scene.js" */

const BAND = { least: 12, fair: 24, most: 58 }; // between one level and the next
const MARK_BAND = 4;
const GAP = { card: 7, mark: 1.5 }; // between neighbours
const TALLEST_PILE = 46;
const STUB_OVERHANG = STUB_HEIGHT - 3;
const AIRINESS = 1.4; // a tree takes at most this many times the width of its leaves
const SWEEPS = 3;

/**
 * @typedef {object} Room
 * @property {number} width
 * @property {number} height  What the tree may take if it must.
 * @property {number} easyHeight  What it may take to be comfortable.
 *
 * @typedef {object} Place  Where one node is drawn.
 * @property {Box} box
 * @property {number} x  Of its middle.
 * @property {number} y  Of its top.
 * @property {{x: number, y: number}} label  The middle of its label's top, from there.
 * @property {{x: number, y: number}} stub  The same for its stub.
 * @property {{x: number, y: number, width: number, height: number}} tray  The most that its bar
 *   or its dots may take, from there.
 * @property {number[]} branch  Six points, as x and y: a line, a cubic curve and a line.
 *
 * @typedef {{places: Map<number, Place>, width: number, height: number}} Placement
 */

/**
 * Return each node's place, or null if the nodes do not fit.
 * @param {SceneNode[]} nodes
 * @param {Map<number, Box>} boxes
 * @param {Style} style
 * @param {Room} room
 * @returns {?Placement}
 */
export function placeInLevels(nodes, boxes, style, room) {
  if (style.direction === "across") return placeAcross(levelsOf(nodes), boxes, room);
  const levels = levelsOf(nodes);
  const height = style.slack ? room.easyHeight - style.slack * (levels.length - 1) : room.height;
  if (!fitsDown(nodes, boxes, { ...room, height })) return null;
  return placeDown(levels, boxes, room, style.airiness ?? AIRINESS);
}

/**
 * Whether the nodes fit with the root at the top.
 * @param {SceneNode[]} nodes
 * @param {Map<number, Box>} boxes
 * @param {Room} room
 */
export function fitsDown(nodes, boxes, room) {
  const rows = rowsOf(levelsOf(nodes), boxes);
  return rows.every(({ width }) => width <= room.width) && leastHeight(rows) <= room.height;
}

/**
 * Let the dots of the lowest level on show use the room that is kept for the levels to come.
 * @param {Placement & {nodes: SceneNode[], style: Style}} drawing
 */
export function deepenLowestPiles({ nodes, places, style, height }) {
  if (style.direction !== "down") return;
  const shown = nodes.map(({ id }) => places.get(id));
  const lowest = Math.max(...shown.map(({ y }) => y));
  for (const { y, tray } of shown.filter(({ y }) => y === lowest)) {
    tray.height = Math.max(tray.height, Math.min(TALLEST_PILE, height - y - tray.y - BAR_HEIGHT));
  }
}

/**
 * The width that a tree would take if no leaf lay under another.
 * @param {SceneNode[]} nodes
 * @param {Map<number, Place>} places
 */
export function leavesWidth(nodes, places) {
  const leaves = nodes.filter(({ children }) => !children.length);
  return sum(leaves.map(({ id }) => widthWithGap(places.get(id).box)));
}

/**
 * Return the nodes of each level, in the order in which their parents come.
 * @param {SceneNode[]} nodes
 */
export function levelsOf(nodes) {
  const levels = [];
  let level = nodes.filter(({ parent }) => !parent);
  while (level.length) {
    levels.push(level);
    level = level.flatMap(({ children }) => children);
  }
  return levels;
}

/**
 * Return each level's width, and the least height of its parts. Its dots would like `pile` more.
 * @param {SceneNode[][]} levels
 * @param {Map<number, Box>} boxes
 */
function rowsOf(levels, boxes) {
  return levels.map((level, depth) => {
    const all = level.map(({ id }) => boxes.get(id));
    const piles = depth > 0 || levels.length < 3 ? level : [];
    const band = all.every(({ isMark }) => isMark) ? MARK_BAND : BAND.least;
    return {
      width: sum(all.map(widthWithGap)),
      band: depth ? band : 0,
      label: Math.max(...all.map(({ label }) => labelSize(label).height)),
      card: Math.max(...all.map((box) => box.height + overhangOf(box))),
      pile: Math.max(0, ...piles.map((node) => wantedPile(node, boxes.get(node.id)))),
    };
  });
}

/** @param {{band: number, label: number, card: number}[]} rows */
function leastHeight(rows) {
  return sum(rows.map(({ band, label, card }) => band + label + card));
}

/** @param {Box} box */
function widthWithGap({ width, label, stub, isMark }) {
  if (isMark) return width + GAP.mark;
  return Math.max(width, labelSize(label).width, labelSize(stub).width + 4) + GAP.card;
}

/**
 * @param {SceneNode[][]} levels
 * @param {Map<number, Box>} boxes
 * @param {Room} room
 * @param {number} airiness
 * @returns {Placement}
 */
function placeDown(levels, boxes, room, airiness) {
  const rows = rowsOf(levels, boxes);
  // What is spare goes first to the bands, then to the dots, and then to the bands again.
  const nBands = Math.max(1, rows.length - 1);
  const spare = Math.max(0, room.easyHeight - leastHeight(rows));
  const forPiles = spare - Math.min(spare / 2, nBands * (BAND.fair - BAND.least));
  const wanted = sum(rows.map(({ pile }) => pile));
  const pileShare = Math.min(1, forPiles / (wanted || 1));
  const wider = Math.min(BAND.most - BAND.least, (spare - wanted * pileShare) / nBands);

  /** @param {SceneNode} node */
  const breadthOf = ({ id }) => widthWithGap(boxes.get(id));
  const { centres, breadth } = centresOf(levels, breadthOf, room.width, airiness);
  /** @type {Map<number, Place>} */
  const places = new Map();
  let foot = 0;
  levels.forEach((level, depth) => {
    const { label, card, pile, band } = rows[depth];
    const [top, bottom] = [foot, depth ? foot + band + wider : 0];
    for (const node of level) {
      const box = boxes.get(node.id);
      const [x, y] = [centres.get(node.id), bottom + label];
      const labelHeight = labelSize(box.label).height;
      const above = places.get(node.parent?.id);
      const place = cardAt(box, x, y, pile * pileShare);
      place.label = { x: 0, y: -labelHeight };
      if (above) {
        const start = above.y + Math.max(above.box.height - 2, above.box.height / 2);
        const [early, late] = [top + (bottom - top) * 0.6, top + (bottom - top) * 0.3];
        const curve = [above.x, top, above.x, early, x, late, x, bottom];
        place.branch = [above.x, start, ...curve, x, y - labelHeight];
      }
      places.set(node.id, place);
    }
    foot = bottom + label + card + pile * pileShare;
  });
  return { places, width: breadth, height: foot };
}

/**
 * @param {SceneNode[][]} levels
 * @param {Map<number, Box>} boxes
 * @param {Room} room
 * @returns {?Placement}
 */
function placeAcross(levels, boxes, room) {
  /** @param {SceneNode} node */
  const leastBreadth = ({ id }) => {
    const box = boxes.get(id);
    return Math.max(box.height + overhangOf(box), labelSize(box.label).height) + GAP.card / 2;
  };
  const columns = levels.map((level) => ({
    label: Math.max(...level.map(({ id }) => labelSize(boxes.get(id).label).width)),
    card: Math.max(...level.map(({ id }) => boxes.get(id).width)),
    breadth: sum(level.map(leastBreadth)),
  }));
  const nBands = Math.max(1, levels.length - 1);
  const needed = sum(columns.map(({ label, card }) => label + card));
  const band = Math.min(BAND.most * 2, (room.width - needed) / nBands);
  if (band < BAND.fair || columns.some(({ breadth }) => breadth > room.height)) return null;

  const piles = new Map(
    levels.flatMap((level, depth) => {
      const spare = Math.max(0, room.easyHeight - columns[depth].breadth) / level.length;
      const pileOf = (node) => Math.min(spare, wantedPile(node, boxes.get(node.id)));
      return level.map((node) => [node.id, pileOf(node)]);
    }),
  );
  /** @param {SceneNode} node */
  const breadthOf = (node) => leastBreadth(node) + piles.get(node.id);
  const height = Math.max(room.easyHeight, ...columns.map(({ breadth }) => breadth));
  const { centres, breadth } = centresOf(levels, breadthOf, height, AIRINESS);

  /** @type {Map<number, Place>} */
  const places = new Map();
  let edge = 0;
  levels.forEach((level, depth) => {
    const [left, right] = [edge, depth ? edge + band : 0];
    const start = right + columns[depth].label;
    for (const node of level) {
      const [box, pile] = [boxes.get(node.id), piles.get(node.id)];
      const label = labelSize(box.label);
      const middle = centres.get(node.id) - (pile + overhangOf(box)) / 2;
      const above = places.get(node.parent?.id);
      const place = cardAt(box, start + box.width / 2, middle - box.height / 2, pile);
      place.label = { x: -(box.width + label.width) / 2, y: (box.height - label.height) / 2 };
      if (above) {
        const from = above.y + above.box.height / 2;
        const curve = [left, from, left + band * 0.6, from, left + band * 0.3, middle];
        const end = [right, middle, start - label.width, middle];
        place.branch = [above.x + above.box.width / 2 - 2, from, ...curve, ...end];
      }
      places.set(node.id, place);
    }
    edge = start + columns[depth].card;
  });
  return { places, width: edge, height: breadth };
}

/**
 * Return a place whose dots may make the card taller by `pile`. It has no label or branch yet.
 * @param {Box} box
 * @param {number} x
 * @param {number} y
 * @param {number} pile
 * @returns {Place}
 */
function cardAt(box, x, y, pile) {
  const width = box.width - 2 * PADDING;
  const tray = { x: -width / 2, y: box.height - BAR_HEIGHT - 4, width, height: BAR_HEIGHT + pile };
  const stub = { x: 0, y: box.height + STUB_OVERHANG - STUB_HEIGHT };
  return { box, x, y, tray, stub, label: { x: 0, y: 0 }, branch: [] };
}

/** @param {Box} box */
function overhangOf({ stub }) {
  return stub.width ? STUB_OVERHANG : 0;
}

/**
 * How much taller a card would be with its dots at their full size.
 * @param {SceneNode} node
 * @param {Box} box
 */
function wantedPile({ card }, box) {
  if (!box.hasPile || !card.dots.length) return 0;
  const perLine = Math.floor((box.width - 2 * PADDING) / LARGEST_PITCH);
  return Math.min(TALLEST_PILE, Math.ceil(card.dots.length / perLine) * LARGEST_PITCH) - BAR_HEIGHT;
}

/**
 * Return each node's position within its level: Graphviz's, scaled to the room and kept apart.
 * @param {SceneNode[][]} levels
 * @param {(node: SceneNode) => number} breadthOf
 * @param {number} room
 * @param {number} airiness
 */
function centresOf(levels, breadthOf, room, airiness) {
  const nodes = levels.flat();
  const breadths = new Map(nodes.map((node) => [node.id, breadthOf(node)]));
  const low = Math.min(...nodes.map(({ id, x }) => x - breadths.get(id) / 2));
  const natural = Math.max(...nodes.map(({ id, x }) => x + breadths.get(id) / 2)) - low;
  const tips = sum(nodes.filter(({ children }) => !children.length).map(breadthOf));
  const fullest = Math.max(...levels.map((level) => sum(level.map(breadthOf))));
  const breadth = Math.min(room, airiness * Math.max(tips, fullest));
  const centres = new Map(nodes.map(({ id, x }) => [id, ((x - low) * breadth) / natural]));

  /** @param {SceneNode[]} level */
  const keepApart = (level) => separate(level, centres, breadths, breadth);
  /** @param {SceneNode} node */
  const middleOf = ({ children }) =>
    (centres.get(children[0].id) + centres.get(children.at(-1).id)) / 2;
  /** @param {SceneNode[]} level */
  const parentsIn = (level) => level.filter(({ children }) => children.length);
  levels.forEach(keepApart);
  // Squeezing pulls families apart, so children are moved under their parents, and back.
  const isSqueezed = breadth < natural || fullest > natural;
  const centreParents = () => {
    for (const level of levels.toReversed()) {
      for (const parent of parentsIn(level)) centres.set(parent.id, middleOf(parent));
      keepApart(level);
    }
  };
  if (!isSqueezed) centreParents();
  for (let sweep = 0; isSqueezed && sweep < SWEEPS; sweep++) {
    levels.slice(1).forEach((level, depth) => {
      for (const parent of parentsIn(levels[depth])) {
        const shift = centres.get(parent.id) - middleOf(parent);
        for (const { id } of parent.children) centres.set(id, centres.get(id) + shift);
      }
      keepApart(level);
    });
    centreParents();
  }
  const first = Math.min(...nodes.map(({ id }) => centres.get(id) - breadths.get(id) / 2));
  const last = Math.max(...nodes.map(({ id }) => centres.get(id) + breadths.get(id) / 2));
  for (const [id, centre] of centres) centres.set(id, centre - first);
  return { centres, breadth: last - first };
}

/**
 * Move a level's nodes as little as possible so that none overlap. Those that touch move as one.
 * @param {SceneNode[]} level
 * @param {Map<number, number>} centres
 * @param {Map<number, number>} breadths
 * @param {number} room
 */
function separate(level, centres, breadths, room) {
  /** @type {{count: number, breadth: number, wanted: number}[]} */
  const runs = [];
  /** @param {{breadth: number, wanted: number}} run */
  const startOf = ({ wanted, breadth }) => clamp(wanted, 0, room - breadth);
  for (const { id } of level) {
    const breadth = breadths.get(id);
    let run = { count: 1, breadth, wanted: centres.get(id) - breadth / 2 };
    while (runs.length && startOf(runs.at(-1)) + runs.at(-1).breadth > startOf(run)) {
      const before = runs.pop();
      const count = before.count + run.count;
      const total = before.count * before.wanted + run.count * (run.wanted - before.breadth);
      run = { count, breadth: before.breadth + run.breadth, wanted: total / count };
    }
    runs.push(run);
  }
  let index = 0;
  for (const run of runs) {
    let start = startOf(run);
    for (const { id } of level.slice(index, index + run.count)) {
      centres.set(id, start + breadths.get(id) / 2);
      start += breadths.get(id);
    }
    index += run.count;
  }
}
