/** The preview of a split: a node's dots in a candidate's branches, or along its column's axis. */

import { TEXT_LINE } from "./cards.js";
import { CutSlider } from "./cut_slider.js";
import { label, set, svg } from "./dom.js";
import { block, fewestLines, largestPitch, stacks } from "./piles.js";
import { dotsAt } from "./resting.js";
import { TEXT_FONT, TITLE_FONT, wrapped } from "./text.js";

/** @import { Axis, Cut } from "./cut_slider.js" */
/** @import { Rectangle } from "./free_room.js" */
/** @import { Dot } from "./resting.js" */
/** @import { Answers, DotPart, SceneNode, Words } from "./scene.js" */
/** @import { Transform } from "./tree_view.js" */

const MARGIN = 10;
const HEADING_LINE = 19;
const GROUP_GAP = 6;
const NARROWEST_GROUP = 44;
const SHORTEST_PILE = 16;
const AXIS_MARGIN = 20;
const GAPS_WIDTH = 76; // beside an axis, for the rows that have no value
const GAPS_PITCH = 12;
const LARGEST_PREVIEW_PITCH = 34;
const AXIS_PITCHES = [22, 18, 15, 12, 10, 8.5, 7, 6, 5];

/**
 * @typedef {{label: string, rows: string, impurity: string, dots: DotPart[]}} Group
 *
 * @typedef {object} Preview  See `PreviewJson` in `preview.py`.
 * @property {number} node
 * @property {string} column
 * @property {string} measure
 * @property {string} score
 * @property {string} scale
 * @property {Answers} answers
 * @property {Group[]} groups
 * @property {Axis} [axis]
 */

export class PreviewView {
  /** @type {Dot[]} */
  dots = [];

  /**
   * @param {SVGElement} layer
   * @param {HTMLElement} surface  Hears the pointer, which may be over a dot.
   * @param {(index: number) => void} onCut  Hears of a cut that was moved.
   */
  constructor(layer, surface, onCut) {
    this.root = svg(layer, "g", { class: "preview", role: "group", "data-testid": "preview" });
    this.back = svg(this.root, "g");
    this.heading = svg(this.root, "g");
    this.slider = new CutSlider(this.root, surface, (cut) => this.paintHeading(cut), onCut);
    this.hide();
  }

  /** @param {MouseEvent} event */
  contains({ x, y }) {
    const frame = this.back.querySelector(".frame")?.getBoundingClientRect();
    return Boolean(frame) && frame.left < x && x < frame.right && frame.top < y && y < frame.bottom;
  }

  hide() {
    set(this.root, { display: "none" });
    this.back.replaceChildren();
    this.heading.replaceChildren();
    this.slider.hide();
    this.shown = null;
  }

  /**
   * Draw the preview, and return its dots in the room's units.
   * @param {SceneNode} node
   * @param {?Preview} preview  Null until a candidate is picked, when the dots are one pile.
   * @param {Rectangle & {stem: ?number[]}} room  With the ends of a line up to the node.
   * @param {Transform} transform
   * @param {Words} words
   * @param {string} usualScale  The legend's. The preview gives its own if that differs.
   * @returns {Dot[]}
   */
  show(node, preview, room, transform, words, usualScale) {
    // Painting again would interrupt a drag.
    const shown = JSON.stringify([node.id, preview ?? node.card.dots, room, transform, words.cut]);
    if (shown === this.shown) return this.dots;
    this.shown = shown;
    this.preview = preview;
    this.room = room;
    const { x, y, scale } = transform;
    set(this.root, { display: null, transform: `translate(${x} ${y}) scale(${scale})` });
    label(this.root, words.preview);
    this.back.replaceChildren();
    if (room.stem) svg(this.back, "path", { class: "stem", d: `M${room.stem}` });
    svg(this.back, "rect", { class: "frame", ...sizeOf(room), rx: 12 });

    const body = inset(room, MARGIN);
    body.top += this.paintHeading(
      preview?.axis?.cuts.find((it) => it.index === preview.axis.picked),
    );
    const notes = [preview?.axis?.note, preview?.scale !== usualScale && preview?.scale];
    const note = notes.filter(Boolean).join(" · ");
    if (note) {
      const y = preview.axis ? body.bottom : body.bottom + 3; // between the axis's two ends
      svg(this.back, "text", { class: "line", x: (body.left + body.right) / 2, y }, note);
      if (!preview.axis) body.bottom -= TEXT_LINE - 2;
    }
    if (!preview?.axis) this.slider.hide();
    if (preview?.axis) this.dots = this.paintAxis(node, preview, body, words);
    else if (preview) this.dots = this.paintGroups(node, preview.groups, body);
    else this.dots = dotsAt(node, node.card.dots, pileIn(node.card.dots.length, body, Infinity));
    return this.dots;
  }

  /**
   * Write the candidate's name and score, and return the height that they take.
   * @param {Cut | undefined} cut
   */
  paintHeading(cut) {
    const { preview } = this;
    const { left, top, right } = inset(this.room, MARGIN);
    this.heading.replaceChildren();
    if (!preview) return 0;
    const score = preview.score && `${preview.measure} ${cut?.score ?? preview.score}`;
    const name = cut ? `${preview.column} ${cut.label}` : preview.column;
    const widest = right - left - wrapped(score, TITLE_FONT).width - 2 * MARGIN;
    const { lines } = wrapped(name, TITLE_FONT, Math.floor(widest));
    lines.forEach((line, i) => {
      const at = { x: left, y: top + 12 + HEADING_LINE * i };
      svg(this.heading, "text", { class: "title start", ...at }, line);
    });
    const at = { x: right, y: top + 12, "data-testid": "preview-score" };
    svg(this.heading, "text", { class: "title end score", ...at }, score);
    return HEADING_LINE * lines.length + 3;
  }

  /**
   * Draw a cell for each group, with as much of its text as leaves room for its dots.
   * @param {SceneNode} node
   * @param {Group[]} groups
   * @param {Rectangle} body
   * @param {number} [mostPitch]
   */
  paintGroups(node, groups, body, mostPitch = Infinity) {
    const cells = cellsFor(groups, body);
    const { width, height } = sizeOf(cells[0]);
    const labels = groups.map((group) => wrapped(group.label, TEXT_FONT, Math.floor(width - 6)));
    const labelHeight = TEXT_LINE * Math.max(...labels.map(({ lines }) => lines.length)) + 4;
    const hasLabels =
      labelHeight + SHORTEST_PILE <= height && labels.every((it) => it.width < width);
    const top = hasLabels ? labelHeight : 0;
    const facts = ["impurity", "rows"]
      .filter((fact) => groups.some((group) => group[fact]))
      .filter((fact) => groups.every((group) => wrapped(group[fact], TEXT_FONT).width < width - 4))
      .slice(0, Math.max(0, Math.floor((height - top - 2 * SHORTEST_PILE) / TEXT_LINE)));

    const piles = cells.map((cell, index) => {
      const group = groups[index];
      const element = svg(this.back, "g", { class: "group", "data-group": group.label });
      const x = (cell.left + cell.right) / 2;
      svg(element, "title", {}, [group.label, group.rows, group.impurity].join("\n"));
      svg(element, "rect", { ...sizeOf(cell), rx: 8 });
      for (const [i, line] of hasLabels ? labels[index].lines.entries() : []) {
        svg(element, "text", { x, y: cell.top + 15 + TEXT_LINE * i }, line);
      }
      facts.forEach((fact, i) => {
        const at = { x, y: cell.bottom - 6 - TEXT_LINE * i };
        svg(element, "text", { class: fact === "rows" ? "line" : "", ...at }, group[fact]);
      });
      const foot = facts.length && TEXT_LINE * facts.length + 3;
      return inset({ ...cell, top: cell.top + top, bottom: cell.bottom - foot }, 3);
    });
    const fullest = Math.max(...groups.map(({ dots }) => dots.length));
    const pitch = Math.min(mostPitch, largestPitch(fullest, sizeOf(piles[0])));
    return groups.flatMap(({ dots }, i) =>
      dotsAt(node, dots, pileIn(dots.length, piles[i], pitch)),
    );
  }

  /**
   * @param {SceneNode} node
   * @param {Preview} preview
   * @param {Rectangle} body
   * @param {Words} words
   */
  paintAxis(node, { axis, groups }, body, words) {
    const gaps = { ...body, left: body.right - GAPS_WIDTH };
    const walls = [body.left, groups.length ? gaps.left - GROUP_GAP : body.right];
    const [left, right] = [walls[0] + AXIS_MARGIN, walls[1] - AXIS_MARGIN];
    const floor = body.bottom - TEXT_LINE - 1;
    svg(this.back, "path", { class: "axis", d: `M${walls[0]},${floor + 1}H${walls[1]}` });
    svg(this.back, "text", { class: "line start", x: left - 6, y: body.bottom }, axis.ends[0]);
    svg(this.back, "text", { class: "line end", x: right + 6, y: body.bottom }, axis.ends[1]);
    const top = this.slider.show(axis, { left, right, top: body.top, bottom: floor }, words);
    /** @param {number} at */
    const xOf = (at) => left + at * (right - left);
    const xs = axis.dots.map(([, at]) => xOf(at));
    walls.push(...axis.cuts.map(({ at }) => xOf(at)));
    const spots = stacks(xs, walls, { floor, height: floor - top }, AXIS_PITCHES);
    const parts = axis.dots.map(([part]) => part);
    const apart = groups.length ? this.paintGroups(node, groups, gaps, GAPS_PITCH) : [];
    return [...dotsAt(node, parts, spots), ...apart];
  }
}

/**
 * Divide `body` into a grid with a cell for each group, as few lines as their labels allow.
 * @param {Group[]} groups
 * @param {Rectangle} body
 * @returns {Rectangle[]}
 */
function cellsFor(groups, body) {
  const { width, height } = sizeOf(body);
  const words = groups.map(({ label }) => wrapped(label, TEXT_FONT, NARROWEST_GROUP).width + 8);
  const pitch = Math.max(NARROWEST_GROUP, ...words) + GROUP_GAP;
  const mostLines = Math.max(1, Math.floor(height / (2 * SHORTEST_PILE)));
  const lines = Math.min(mostLines, fewestLines(groups.length, pitch, width + GROUP_GAP));
  const columns = Math.ceil(groups.length / lines);
  const across = (width + GROUP_GAP) / columns;
  const down = (height + GROUP_GAP) / Math.ceil(groups.length / columns);
  return groups.map((_, index) => {
    const left = body.left + (index % columns) * across;
    const top = body.top + Math.floor(index / columns) * down;
    return { left, top, right: left + across - GROUP_GAP, bottom: top + down - GROUP_GAP };
  });
}

/**
 * Return a block of dots in the middle of `room`, about twice as wide as it is tall.
 * @param {number} count
 * @param {Rectangle} room
 * @param {number} mostPitch
 */
function pileIn(count, room, mostPitch) {
  const size = sizeOf(room);
  const pitch = Math.min(LARGEST_PREVIEW_PITCH, mostPitch, largestPitch(count, size));
  const pleasing = Math.min(Math.round(Math.sqrt(count / 2.5)), Math.floor(size.height / pitch));
  const lines = Math.max(1, pleasing, fewestLines(count, pitch, size.width));
  return block(count, pitch, lines, { x: size.x + size.width / 2, y: size.y + size.height / 2 });
}

/** @param {Rectangle} rectangle */
function sizeOf({ left, top, right, bottom }) {
  return { x: left, y: top, width: right - left, height: bottom - top };
}

/**
 * @param {Rectangle} rectangle
 * @param {number} by
 * @returns {Rectangle}
 */
function inset({ left, top, right, bottom }, by) {
  return { left: left + by, top: top + by, right: right - by, bottom: bottom - by };
}
