/**
 * Chooses how to draw a scene in the room there is. Text is never made smaller than its own size.
 *
 * A tree is labelled whole if any style has room for that. A larger one has two views: its shape
 * (`shape.js`), and a part to read (`part.js`).
 */

import { measureCard, measureMark } from "./cards.js";
import { freeRoom, PREVIEW_ROOM } from "./free_room.js";
import { deepenLowestPiles, leavesWidth, levelsOf, placeInLevels } from "./levels.js";
import { placeInList } from "./list.js";
import { aroundEnd, aroundPath, pathOf, widened } from "./part.js";
import { isLiving, subscene } from "./scene.js";
import { drawShape } from "./shape.js";
import { EASY_STYLES, LIST_STYLES, STYLES, TIGHT_STYLES } from "./styles.js";

/** @import { Style } from "./styles.js" */
/** @import { Rectangle } from "./free_room.js" */
/** @import { Placement, Room } from "./levels.js" */
/** @import { SceneNode, Words } from "./scene.js" */

const ENLARGEMENTS = [1.3, 1.15]; // for the back row, if the tree is small
const COMFORT = 0.8; // an enlarged tree could do with this share of its height
const AREA_PER_CARD = 95 ** 2; // with less, a labelled tree is too crowded to follow
const MOST_CARDS_ANYWHERE = 31; // so many are tried in any room
const MOST_CROWDING = 1.15; // the width of a part's leaves, as a share of the room
const PREVIEW_SHARE = 0.4; // of the height, if the tree can spare it
const GHOST_MARK = 12;
const SHORTEST_PATH = 2;

/**
 * @typedef {Placement & {nodes: SceneNode[], style: Style}} Drawing
 *
 * @typedef {object} Request
 * @property {Room} room
 * @property {Words} words
 * @property {"shape" | "part"} view  For a tree that cannot be labelled whole.
 * @property {?number} previewed  The node that needs room for a preview.
 * @property {boolean} isGrowing  Whether later frames will need such room.
 * @property {boolean} keepsPath  Whether a part must have the whole path.
 * @property {Set<number>} shownBefore
 *
 * @typedef {object} Fitted
 * @property {Drawing} drawing
 * @property {number} scale
 * @property {number} left  Where the drawing starts, in the room's units.
 * @property {?Rectangle} previewRoom
 * @property {?("shape" | "part")} view  Null if the tree is small enough to need neither.
 */

/**
 * Return the tree labelled whole if it fits, or else the view that was asked for.
 * @param {SceneNode[]} scene
 * @param {Request} request
 * @returns {Fitted}
 */
export function fit(scene, request) {
  const { room, words, previewed } = request;
  const whole = fitWhole(scene, { ...request, previewed: null });
  if (whole && previewed === null) {
    deepenLowestPiles(whole.drawing);
    return whole;
  }
  const withPreview = whole && fitWhole(scene, request);
  if (withPreview) return withPreview;
  if (request.view === "part") return fitPart(scene, request);
  if (whole) return { ...whole, view: "shape" }; // only the preview needed it to be a part
  return { ...centred(drawShape(scene, room, words), 1, room), view: "shape" };
}

/**
 * Return the tree with every living node labelled, or null if no style has room for that.
 *
 * It keeps room for the nodes of other frames if it can, so that nothing moves between them.
 * @param {SceneNode[]} scene
 * @param {Request} request
 * @returns {?Fitted}
 */
function fitWhole(scene, request) {
  const living = scene.filter(isLiving);
  const { room } = request;
  const mostCards = Math.max(MOST_CARDS_ANYWHERE, (room.width * room.height) / AREA_PER_CARD);
  if (living.length > mostCards || living.some(({ hidden }) => hidden)) return null;
  // Details and histograms were asked for, and only a full card has room for them.
  const hasExtras = living.some(({ card }) => card.details.length || card.distribution);
  const lower = withoutFoot(room);
  const narrower = { ...room, width: room.width - PREVIEW_ROOM.width - PREVIEW_ROOM.margin };
  for (const style of hasExtras ? STYLES.filter(({ isInline }) => !isInline) : STYLES) {
    /** @param {Room} room */
    const withAllFrames = (room) => draw(scene, style, room, request, "steady");
    /** @param {Room} room */
    const withThisFrame = (room) => withGhosts(living, style, room, request);
    const fitted =
      (scene.length <= mostCards && fitDrawing(request, withAllFrames, [room, lower, narrower])) ||
      fitDrawing(request, withThisFrame, [withoutFoot(room, PREVIEW_SHARE), room, lower, narrower]);
    if (fitted) return fitted;
  }
  return null;
}

/**
 * Return what `drawIn` gives at the largest scale that suits it, with room for any preview.
 * @param {Request} request
 * @param {(room: Room) => ?Drawing} drawIn
 * @param {Room[]} besidePreview  The rooms to try the tree in, if there is a preview.
 * @returns {?Fitted}
 */
function fitDrawing({ room, previewed }, drawIn, besidePreview) {
  if (!drawIn(room)) return null;
  for (const each of previewed === null ? [room] : besidePreview) {
    const isComfortable = (scale) => drawIn(scaled(each, 1 / scale, COMFORT));
    const scale = ENLARGEMENTS.find(isComfortable) ?? 1;
    const drawing = drawIn(scaled(each, 1 / scale));
    if (!drawing) continue;
    const fitted = centred(drawing, scale, each);
    if (previewed !== null) fitted.previewRoom = freeRoom(fitted, previewed, room);
    if (previewed === null || fitted.previewRoom) return fitted;
  }
  return null;
}

/**
 * Return the path to the selected or current node, with as many other nodes as stay readable.
 * @param {SceneNode[]} scene
 * @param {Request} request
 * @returns {Fitted}
 */
function fitPart(scene, request) {
  const { previewed, isGrowing, shownBefore } = request;
  const lower = withoutFoot(request.room, PREVIEW_SHARE);
  const usual = isGrowing ? { ...request.room, easyHeight: lower.easyHeight } : request.room;
  const room = previewed === null ? usual : lower;
  const path = pathOf(scene);
  /** @param {Set<SceneNode>} part */
  const inOrder = (part) => [...part].sort((a, b) => a.id - b.id);

  for (const [least, style] of partsToTry(path, request.keepsPath)) {
    const first = draw(inOrder(least), style, room, request);
    if (!first) continue;
    /** @param {Set<SceneNode>} part */
    const fits = (part) => isUncrowded(draw(inOrder(part), style, room, request), first, room);
    const part = widened(least, path.at(-1), shownBefore, fits);
    const fitted = centred(withGhosts(inOrder(part), style, room, request), 1, room);
    if (previewed !== null) fitted.previewRoom = freeRoom(fitted, previewed, request.room);
    return { ...fitted, view: "part" };
  }
  // A node with very many branches, or a very long route, makes a list that scrolls.
  const nodes = inOrder(aroundPath(path, false));
  const tall = { ...room, height: Infinity };
  const drawing =
    LIST_STYLES.map((style) => draw(nodes, style, tall, request)).find(Boolean) ??
    draw(nodes, LIST_STYLES[0], { ...tall, width: Infinity }, request);
  return { ...centred(drawing, 1, room), view: "part" };
}

/**
 * Whether a part that was widened from `first` still shows plainly which card is whose child.
 * @param {?Drawing} drawing
 * @param {Drawing} first
 * @param {Room} room
 */
function isUncrowded(drawing, first, room) {
  if (!drawing) return false;
  const { nodes, places, style } = drawing;
  if (style.direction === "list") return drawing.height <= room.easyHeight;
  const isTooDeep = !style.slack && levelsOf(nodes).length > levelsOf(first.nodes).length;
  return !isTooDeep && leavesWidth(nodes, places) <= MOST_CROWDING * room.width;
}

/**
 * Yield the least that a part must have, with a style, from the best to the last resort.
 * @param {SceneNode[]} path
 * @param {boolean} keepsPath
 * @returns {Generator<[Set<SceneNode>, Style]>}
 */
function* partsToTry(path, keepsPath) {
  const isOneLine = path.every((node, index) => !index || node.parent === path[index - 1]);
  const shortest = keepsPath || !isOneLine ? path.length : Math.min(path.length, SHORTEST_PATH);
  for (const styles of [EASY_STYLES, TIGHT_STYLES, LIST_STYLES]) {
    for (let length = path.length; length >= shortest; length--) {
      for (const withLargeFamilies of [true, false]) {
        for (const style of styles) yield [aroundEnd(path, length, withLargeFamilies), style];
      }
    }
  }
  if (keepsPath) for (const style of LIST_STYLES) yield [new Set(path), style];
}

/**
 * Draw these living nodes, and what was just pruned from them: as cards if that takes no living
 * node's room, or else as marks, or else not at all.
 * @param {SceneNode[]} living
 * @param {Style} style
 * @param {Room} room
 * @param {Request} request
 * @returns {?Drawing}
 */
function withGhosts(living, style, room, request) {
  /** @type {(nodes: SceneNode[]) => SceneNode[]} */
  const ghostsUnder = (nodes) =>
    nodes.flatMap(({ children }) => children.filter(({ state }) => state === "pruned"));
  const nearest = ghostsUnder(living);
  const all = [];
  for (let level = nearest; level.length; level = ghostsUnder(level)) all.push(...level);
  /** @type {(ghosts: SceneNode[], manner?: "marks") => ?Drawing} */
  const beside = (ghosts, manner) => {
    const nodes = [...living, ...ghosts].sort((a, b) => a.id - b.id);
    return draw(nodes, manner ? { ...style, slack: 0 } : style, room, request, manner);
  };
  const alone = beside([]);
  if (!alone || !all.length) return alone;
  return beside(all) ?? beside(all, "marks") ?? beside(nearest, "marks") ?? alone;
}

/**
 * Return these nodes' places in one style, or null if they do not fit.
 * @param {SceneNode[]} kept
 * @param {Style} style
 * @param {Room} room
 * @param {Request} request
 * @param {"steady" | "marks"} [manner]  Cards keep their size in every frame; or ghosts are marks.
 * @returns {?Drawing}
 */
function draw(kept, style, room, { words }, manner) {
  const nodes = subscene(kept);
  const boxes = new Map();
  for (const node of nodes) {
    const isMark = manner === "marks" && node.state === "pruned";
    const isSteady = manner === "steady";
    boxes.set(
      node.id,
      isMark ? measureMark(GHOST_MARK) : measureCard(node, style, words, isSteady),
    );
  }
  const isList = style.direction === "list";
  const placement = isList
    ? placeInList(nodes, boxes, room)
    : placeInLevels(nodes, boxes, style, room);
  return placement && { nodes: nodes.filter(({ state }) => state), style, ...placement };
}

/**
 * @param {Drawing} drawing
 * @param {number} scale
 * @param {Room} room
 * @returns {Fitted}
 */
function centred(drawing, scale, room) {
  const left = Math.max(0, room.width - drawing.width * scale) / 2;
  return { drawing, scale, left, previewRoom: null, view: null };
}

/**
 * Return the room that is left above a preview at its foot.
 * @param {Room} room
 * @param {number} share  Of the height, if the preview is to have more than its least.
 */
function withoutFoot(room, share = 0) {
  const preview = Math.max(share * room.height, PREVIEW_ROOM.height);
  const height = room.height - preview - PREVIEW_ROOM.margin;
  return { ...room, height, easyHeight: Math.min(room.easyHeight, height) };
}

/**
 * @param {Room} room
 * @param {number} factor
 * @returns {Room}
 */
function scaled({ width, height, easyHeight }, factor, heightShare = 1) {
  const tall = heightShare < 1 ? easyHeight * heightShare : height;
  return { width: width * factor, height: tall * factor, easyHeight: easyHeight * factor };
}
