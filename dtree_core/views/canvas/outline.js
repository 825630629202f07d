/**
 * The tree for a keyboard and a screen reader: an ARIA tree, in which the selection follows the
 * arrows. Down leads to a child, and Right to the next node.
 */

import { describeNode } from "./cards.js";
import { set } from "./dom.js";

/** @import { SceneNode, Words } from "./scene.js" */

/**
 * Where each key leads from a node, among the nodes on show in pre-order.
 * @type {Record<string, (node: SceneNode, nodes: SceneNode[]) => SceneNode | undefined>}
 */
const MOVES = {
  ArrowUp: (node) => node.parent,
  ArrowDown: (node) => childrenOnShow(node)[0],
  ArrowLeft: (node, nodes) => nodes[nodes.indexOf(node) - 1],
  ArrowRight: (node, nodes) => nodes[nodes.indexOf(node) + 1],
  Home: (_, nodes) => nodes[0],
  End: (_, nodes) => nodes.at(-1),
};

export class Outline {
  /**
   * @param {SVGElement} picture
   * @param {(id: ?number) => void} select
   * @param {(id: number) => void} open  Selects a node, and shows what is folded into it.
   */
  constructor(picture, select, open) {
    this.picture = picture;
    this.select = select;
    this.open = open;
    set(picture, { role: "tree", tabindex: 0, "aria-orientation": "horizontal" });
    picture.addEventListener("keydown", (event) => this.onKey(event));
    // After a click the arrows go on stepping, so the picture must not keep the focus.
    picture.addEventListener("click", () => picture.blur());
  }

  /**
   * Describe the nodes on show.
   * @param {SceneNode[]} nodes
   * @param {(id: number) => SVGElement} elementOf
   * @param {Words} words
   */
  show(nodes, elementOf, words) {
    this.nodes = nodes;
    this.active =
      nodes.find(({ isSelected }) => isSelected) ??
      nodes.find(({ isCurrent }) => isCurrent) ??
      nodes[0];
    const levels = new Map();
    for (const node of nodes) {
      const siblings = node.parent ? childrenOnShow(node.parent) : [node];
      const isOpen = childrenOnShow(node).length > 0;
      levels.set(node, (levels.get(node.parent) ?? 0) + 1);
      set(elementOf(node.id), {
        id: elementId(node),
        role: "treeitem",
        "aria-label": describeNode(node, words),
        "aria-level": levels.get(node),
        "aria-posinset": siblings.indexOf(node) + 1,
        "aria-setsize": siblings.length,
        "aria-expanded": isOpen || node.hidden ? String(isOpen) : null,
        "aria-selected": String(node.isSelected),
        "aria-current": node.isCurrent && "step",
        "data-active": node === this.active,
      });
    }
    set(this.picture, {
      "aria-owns": nodes.map(elementId).join(" "), // the groups are in the order they appeared
      "aria-activedescendant": elementId(this.active),
    });
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    const { key } = event;
    if (event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
    const { active, nodes } = this;
    const opens =
      key === "Enter" || key === " " || (key === "ArrowDown" && active.state === "folded");
    if (key === "Escape") this.select(null);
    else if (opens) this.open(active.id);
    else if (key in MOVES) this.select((MOVES[key](active, nodes) ?? active).id);
    else return;
    event.preventDefault();
  }
}

/** @param {SceneNode} node */
const elementId = (node) => `node-${node.id}`;
/** @param {SceneNode} node */
const childrenOnShow = (node) => node.children.filter(({ state }) => state);
