/** Under the tree: the selected node's rule, the legend, and the choice of a large tree's view. */

import { html, set } from "./dom.js";

/** @import { Legend, Words } from "./scene.js" */

const MOST_IN_LEGEND = 8;
const VIEWS = /** @type {const} */ (["shape", "part"]);

export class Footer {
  /**
   * @param {HTMLElement} parent
   * @param {(view: "shape" | "part") => void} onView
   */
  constructor(parent, onView) {
    const root = html(parent, "div", { class: "footer" });
    this.rule = html(root, "p", { class: "rule", "data-testid": "rule", role: "status" });
    this.legend = html(root, "div", { class: "legend" });
    this.keys = html(root, "div", { id: "keys" });
    this.views = html(root, "div", { class: "views", role: "group" });
    this.buttons = VIEWS.map((view) => {
      const button = html(this.views, "button", { type: "button", "data-action": view });
      button.addEventListener("click", () => onView(view));
      return button;
    });
  }

  /**
   * @param {Legend} legend
   * @param {Words} words
   */
  load({ target, classes, values, scale }, words) {
    this.keys.textContent = words.keys;
    set(this.views, { "aria-label": words.views });
    for (const button of this.buttons) button.textContent = words[button.dataset.action];

    this.legend.replaceChildren();
    html(this.legend, "b", { title: target }, target);
    for (const [name, short, colour] of classes.slice(0, MOST_IN_LEGEND)) {
      html(this.legend, "span", { title: name }, short).style.setProperty("--class", colour);
    }
    const more = classes.length - MOST_IN_LEGEND;
    if (more > 0) html(this.legend, "em", {}, words.moreClasses.replace("#", String(more)));
    if (values) {
      const range = html(this.legend, "div", { class: "range" }, values.ends[0]);
      html(range, "i").style.background = `linear-gradient(90deg, ${values.colours})`;
      range.append(values.ends[1]);
    }
    html(this.legend, "small", { "data-testid": "dot-scale" }, scale);
  }

  /**
   * Show a rule, or none if it is empty, and return the height that it takes from the picture.
   * @param {string} text
   */
  showRule(text) {
    if (this.rule.textContent !== text) this.rule.textContent = text;
    return text ? this.rule.offsetHeight : 0;
  }

  /** @param {?string} view  Null for a tree that is labelled whole. */
  showView(view) {
    set(this.views, { hidden: !view });
    for (const button of this.buttons) {
      set(button, { "aria-pressed": String(button.dataset.action === view) });
    }
  }
}
