/** The panel beside the canvas: a list, and the working for its picked row. */

import { html, set } from "../views/canvas/dom.js";
import { listenForPicks, revealPicked, showList } from "../views/panels/lists.js";

export class PanelView {
  /**
   * @param {HTMLElement} parent
   * @param {{pieces: string[], isListFirst: boolean}} data  The pieces are escaped HTML.
   * @param {(pick: string) => void} onPick
   */
  constructor(parent, { pieces, isListFirst }, onPick) {
    this.pieces = pieces;
    this.root = html(parent, "div", { class: isListFirst ? "panel" : "panel detail-first" });
    this.listing = html(this.root, "div", { class: "listing" });
    this.tabs = html(this.root, "div", { class: "segments", role: "group" });
    this.staleNote = html(this.root, "p", { class: "note", role: "status", hidden: true });
    const tab = html(this.root, "div", { class: "tab", tabindex: 0 });
    this.content = html(tab, "div");
    this.ending = html(isListFirst ? tab : this.root, "div", { class: "ending" });
    if (!isListFirst) tab.after(this.listing);
    listenForPicks(this.listing, onPick);
    listenForPicks(this.content, onPick);
  }

  /**
   * @param {object} panel  See `Panel` in `chapter.py`.
   * @param {string} [wanted]  The row to pick, if the panel has its working.
   */
  show(panel, wanted) {
    this.shown = panel;
    this.picked = wanted in panel.details ? wanted : panel.picked;
    this.detail = panel.details[this.picked];
    const tabs = this.detail?.tabs ?? {};
    const names = Object.keys(tabs);
    const name = names.includes(this.chosenTab) ? this.chosenTab : names[0];
    this.showTabs(names, name);
    showList(this.listing, this.pieces[panel.listing]);
    showList(this.content, this.pieces[tabs[name]] ?? "");
    showList(this.ending, this.pieces[panel.ending]);
    this.markStale(null);
    this.markRows();
    revealPicked(this.listing);
  }

  /**
   * @param {string[]} names
   * @param {string} shown
   */
  showTabs(names, shown) {
    set(this.tabs, { hidden: names.length < 2 });
    if (String(names) !== String(this.names)) {
      this.tabs.replaceChildren();
      for (const name of names) {
        html(this.tabs, "button", { type: "button" }, name).onclick = () => {
          this.chosenTab = name;
          this.show(this.shown, this.picked);
        };
      }
    }
    this.names = names;
    for (const button of this.tabs.children) {
      set(button, { "aria-pressed": String(button.textContent === shown) });
    }
  }

  /** @param {?string} reason  Why the working is not about what the canvas shows, if it is not. */
  markStale(reason) {
    set(this.staleNote, { hidden: !reason }).textContent = reason;
    this.content.classList.toggle("stale", Boolean(reason));
  }

  /** Light the picked row, and disable any row whose working the file lacks. */
  markRows() {
    const { details, jumps } = this.shown;
    for (const row of this.root.querySelectorAll("[data-pick]")) {
      const { pick } = row.dataset;
      const isIdle = !(pick in details || pick in jumps);
      row.classList.toggle("picked", pick === this.picked);
      row.classList.toggle("idle", isIdle);
      set(row, { tabindex: isIdle ? null : 0 });
    }
  }
}
