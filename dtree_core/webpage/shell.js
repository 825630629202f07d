/** The page around the chapters: opens one at a time, and lets a clicker go from one to the next. */

import { html, set } from "../views/canvas/dom.js";
import { Flipbook } from "../views/concepts/flipbook.js";
import { TreeChapter } from "./tree_chapter.js";

const ADDRESS_REST_MS = 300;
const FRAME_HEIGHT = 600; // as in `notebook.py`

class Shell {
  /** By chapter: the frame at which it was left, and after how many clicks. */
  leftAt = new Map();

  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
    this.sources = [...root.querySelectorAll("script[id]")];
    this.buttons = [...root.querySelectorAll("[data-opens]")];
    this.buttons.forEach((button, index) => {
      button.onclick = () => this.open(index);
    });
    this.menu = root.querySelector("select");
    this.menu?.addEventListener("change", () => {
      this.open(this.menu.selectedIndex);
      this.menu.blur();
    });
    for (const button of root.querySelectorAll("[data-click]")) {
      const key = button.dataset.click;
      button.onclick = () => root.dispatchEvent(new KeyboardEvent("keydown", { key }));
    }
    root.querySelector("nav a:last-child")?.addEventListener("click", ({ target }) => {
      target.hash = this.address; // the same step, in the other language
    });
    window.dtreeTour = this; // `keys.js` asks it about every click
    window.addEventListener("hashchange", () => this.followAddress());
    this.followAddress();
  }

  /** Open the chapter and the step that the address names, as in `#grow/3`. */
  followAddress() {
    const [id, step] = location.hash.slice(1).split("/");
    const index = this.sources.findIndex((source) => source.id === id);
    if (index < 0) this.open(Number(this.root.dataset.opensOn));
    else this.open(index, /^[1-9]\d*$/.test(step) ? Number(step) - 1 : undefined);
  }

  /**
   * @param {number} index
   * @param {number} [frame]  By default, where the chapter was left, or else its own first.
   */
  async open(index, frame = this.leftAt.get(index)?.frame) {
    const source = this.sources[index];
    this.wanted = source;
    const data = await unpack(source.textContent);
    if (this.wanted !== source) return; // another was asked for meanwhile

    this.chapter?.close();
    [this.index, this.wanted] = [index, null];
    this.clicksMade = this.leftAt.get(index)?.clicksMade ?? 0;
    const main = this.root.querySelector("main");
    const onFrame = (shown) => this.noteFrame(shown);
    main.replaceChildren();
    if (data.cover) {
      this.chapter = new Flipbook(main, data, (_, report) => onFrame(report.frame));
      const first = data.positions[frame] ? frame : data.start;
      this.chapter.load({ revision: source.id, frame: first });
      onFrame(first);
    } else {
      const style = this.root.querySelector("template").content;
      this.chapter = new TreeChapter(main, data, style, frame, onFrame);
    }

    this.buttons.forEach((button, each) => {
      set(button, { "aria-pressed": String(each === index) });
    });
    if (this.menu) {
      this.menu.selectedIndex = index;
      this.root.querySelector(".words").textContent = source.dataset.words;
    }
    this.root.querySelector("footer b").textContent = source.dataset.leftOut;
    this.root.dataset.chapter = source.id;
  }

  /** @param {number} frame */
  noteFrame(frame) {
    this.leftAt.set(this.index, { frame, clicksMade: this.clicksMade });
    this.address = `#${this.sources[this.index].id}/${frame + 1}`;
    if (window !== window.top) return;
    // Browsers limit how often the address may change, so a drag writes it only when it rests.
    clearTimeout(this.addressTimer);
    const write = () => history.replaceState(null, "", this.address);
    this.addressTimer = setTimeout(write, ADDRESS_REST_MS);
  }

  /**
   * Hear of a clicker's press, and return whether the chapter must leave it alone.
   * @param {number} by
   * @param {boolean} hasStep  Whether the chapter has a step in that direction.
   */
  takes(by, hasStep) {
    if (this.wanted) return true;
    const { clicks } = this.sources[this.index].dataset;
    const made = this.clicksMade + by;
    const hasChapterThere = this.index + by in this.sources;
    const isWithin = !this.menu || (made >= 0 && made <= Number(clicks ?? Infinity));
    if (hasStep && (isWithin || !hasChapterThere)) {
      this.clicksMade = Math.max(0, made);
      return false;
    }
    if (by > 0) this.leftAt.delete(this.index + by);
    if (hasChapterThere) this.open(this.index + by);
    return true;
  }
}

/** @param {string} packed  See `_packed` in `page.py`. */
function unpack(packed) {
  const bytes = Uint8Array.from(atob(packed), (character) => character.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream).json();
}

/**
 * Move a page that was pasted into another into a frame of its own, with its styles and its keys.
 * A notebook does that with `IPython.display.HTML`.
 * @param {HTMLElement} host
 */
function moveIntoFrame(host) {
  const srcdoc = `<!DOCTYPE html>${host.innerHTML}`;
  host.replaceChildren();
  const frame = html(host, "iframe", { sandbox: "allow-scripts", height: FRAME_HEIGHT, srcdoc });
  frame.style.cssText = "width: 100%; border: 0";
}

const lesson = document.currentScript.parentElement;
if (lesson.parentElement === document.body) new Shell(lesson);
else moveIntoFrame(lesson.parentElement);
