/** Reads one frame out of the timeline that `payload.py` sent. */

/**
 * @typedef {number | [number, number]} DotPart  A row's number, with its share if it is divided.
 *
 * @typedef {object} Card  What a node shows: see `CardJson` in `cards.py`.
 * @property {number} since
 * @property {string} question
 * @property {string} answer
 * @property {string} colour
 * @property {string} rows
 * @property {string[]} details
 * @property {string} edge
 * @property {string} tip
 * @property {[string, number][]} bar
 * @property {number} share
 * @property {boolean} isManual
 * @property {DotPart[]} dots
 * @property {number} [routeShare]
 * @property {{bars: [string, number][][], cuts: number[], ends: ?string[]}} [distribution]
 *
 * @typedef {Record<number, [string, number | string]>} Answers  See `dot_answers` in `dots.py`.
 * @typedef {Record<string, string>} Words  The `ui_` entries of `canvas.toml`.
 *
 * @typedef {object} Legend
 * @property {string} target
 * @property {[string, string, string][]} classes  Each one's name, short name and colour.
 * @property {string} scale  How many rows a dot stands for.
 * @property {{ends: string[], colours: string[]}} [values]  For regression.
 *
 * @typedef {object} Timeline
 * @property {string} version
 * @property {{last: number, ids: number[], parents: (?number)[], x: number[]}[]} layouts
 * @property {Record<number, {end: number, depth: number, parent: number, decided: number,
 *   cut: number, cards: Card[]}>} nodes
 * @property {number[][]} focus  By frame, the nodes that it is about.
 * @property {number[]} appears
 * @property {number[]} gone
 * @property {Legend} legend
 * @property {Answers} answers
 * @property {Record<number, number>} sizes  See `dot_sizes` in `dots.py`.
 * @property {?{row: ?number}} predicted
 *
 * @typedef {object} SceneNode  A node as it is in one frame.
 * @property {number} id
 * @property {number} end  The nodes below it have the ids from `id` + 1 to `end` − 1.
 * @property {number} depth  In the whole tree.
 * @property {?SceneNode} parent  The nearest ancestor in the scene.
 * @property {SceneNode[]} children
 * @property {boolean} skipsLevels  Whether levels are left out between it and `parent`.
 * @property {number} x  Where Graphviz put it.
 * @property {?string} state  waiting, split, leaf, folded or pruned; null if it is not on show.
 * @property {Card} card
 * @property {number} size  How many living nodes its subtree has, itself included.
 * @property {number} hidden  How many of those are folded into it.
 * @property {boolean} showsAnswer
 * @property {boolean} canBeLeaf  In any frame of its layout.
 * @property {boolean} isCurrent
 * @property {boolean} isSelected
 * @property {boolean} isOnPath  Whether it leads to the selected node, or else to a current one.
 */

/**
 * Return the nodes of the frame's layout in pre-order, with those that are not on show.
 * @param {Timeline} timeline
 * @param {number} frame
 * @param {?number} selected
 * @param {boolean} isAside  Whether the path still leads to the current nodes, and not to that one.
 * @returns {SceneNode[]}
 */
export function sceneAt(timeline, frame, selected, isAside) {
  const layout = timeline.layouts.find(({ last }) => frame <= last);
  const living = countLiving(timeline, frame);
  /** @type {Map<number, SceneNode>} */
  const byId = new Map();
  layout.ids.forEach((id, index) => {
    const { end, depth, parent: trueParent, cut, cards } = timeline.nodes[id];
    const listed = layout.parents[index];
    let parent = byId.get(listed) ?? null;
    // A subtree that outlives its parent has been raised into its place.
    const { gone } = timeline;
    while (parent && gone[parent.id] <= frame && gone[parent.id] < gone[id]) parent = parent.parent;
    const state = stateAt(timeline, id, frame);
    const card = cards.findLast(({ since }) => since <= frame);
    byId.set(id, {
      id,
      end,
      depth,
      parent,
      children: [],
      skipsLevels: listed !== null && listed !== trueParent,
      x: layout.x[index],
      state,
      card,
      size: living[end] - living[id],
      hidden: 0,
      showsAnswer: state === "leaf" || !card.question || (state === "pruned" && cut < frame),
      canBeLeaf: cut <= layout.last,
      isCurrent: false,
      isSelected: id === selected && state !== null,
      isOnPath: false,
    });
  });

  const nodes = withChildren([...byId.values()]);
  for (const id of timeline.focus[frame]) {
    const holder = nodes.findLast((node) => node.state && contains(node, id));
    if (holder) holder.isCurrent = true;
  }
  const hasSelection = !isAside && nodes.some(({ isSelected }) => isSelected);
  for (const node of nodes.toReversed()) {
    node.isOnPath ||= hasSelection ? node.isSelected : node.isCurrent;
    if (node.isOnPath && node.parent) node.parent.isOnPath = true;
  }
  return nodes;
}

/**
 * Return a copy of some of a scene's nodes. The others are folded into the nearest one kept.
 * @param {SceneNode[]} kept  In pre-order.
 * @returns {SceneNode[]}
 */
export function subscene(kept) {
  /** @type {Map<number, SceneNode>} */
  const copies = new Map();
  for (const node of kept) {
    let above = node.parent;
    while (above && !copies.has(above.id)) above = above.parent;
    const skipsLevels = node.skipsLevels || above !== node.parent;
    const parent = copies.get(above?.id) ?? null;
    copies.set(node.id, { ...node, parent, children: [], skipsLevels });
  }
  return withChildren([...copies.values()]);
}

/** @param {SceneNode} node */
export function isLiving({ state }) {
  return state !== null && state !== "pruned";
}

/**
 * Whether the node's rows rest in it, rather than in its children.
 * @param {SceneNode} node
 */
export function holdsRows(node) {
  return isLiving(node) && node.state !== "split";
}

/**
 * Whether the node with this id is `node`, or lies below it.
 * @param {{id: number, end: number}} node
 * @param {number} id
 */
export function contains(node, id) {
  return node.id <= id && id < node.end;
}

/**
 * Fill in each node's children and the number of nodes folded into it.
 * @param {SceneNode[]} nodes
 */
function withChildren(nodes) {
  for (const node of nodes) node.parent?.children.push(node);
  for (const node of nodes.filter(isLiving)) {
    const children = node.children.filter(isLiving);
    node.hidden = children.reduce((rest, child) => rest - child.size, node.size - 1);
    if (node.state === "split" && node.hidden && !children.length) node.state = "folded";
  }
  return nodes;
}

/**
 * @param {Timeline} timeline
 * @param {number} id
 * @param {number} frame
 */
function stateAt({ appears, gone, nodes }, id, frame) {
  if (frame < appears[id] || frame > gone[id]) return null;
  if (frame === gone[id]) return "pruned";
  if (frame < nodes[id].decided) return "waiting";
  return frame < nodes[id].cut ? "split" : "leaf";
}

/**
 * Return an array whose entry i counts the living nodes with an id below i.
 * @param {Timeline} timeline
 * @param {number} frame
 */
function countLiving({ appears, gone }, frame) {
  const counts = new Int32Array(appears.length + 1);
  appears.forEach((first, id) => {
    counts[id + 1] = counts[id] + Number(first <= frame && frame < gone[id]);
  });
  return counts;
}
