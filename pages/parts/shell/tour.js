/** Counts a clicker's presses within a stop of the tour, and tells Python of the one that leaves. */

/**
 * @typedef {object} StopData  See `listen` in `touring.py`.
 * @property {number} opening
 * @property {?number} clicks  How many the stop has; null for as many as its page has steps.
 * @property {number} clicksMade
 * @property {boolean} hasSteps
 * @property {boolean} isFirst
 * @property {boolean} isLast
 */

const DIRECTIONS = { PageUp: -1, PageDown: 1 };

class Tour {
  life = new AbortController();

  constructor() {
    const { signal } = this.life;
    window.addEventListener("keydown", (event) => this.onKey(event), { signal });
    window.addEventListener("click", pressClicker, { signal });
  }

  /**
   * @param {StopData} stop
   * @param {(name: string, value: object) => void} send
   */
  load(stop, send) {
    if (stop.opening !== this.stop?.opening) {
      // No stop has been opened after a reload, which resumes one.
      this.count(stop.opening ? stop.clicksMade : (history.state?.tourClicks ?? 0));
      this.isTurning = false;
    }
    this.stop = stop;
    this.send = send;
  }

  /** @param {number} tourClicks */
  count(tourClicks) {
    this.clicksMade = tourClicks;
    history.replaceState({ ...history.state, tourClicks }, "");
  }

  /**
   * Hear of a click, and return whether the page must leave it alone.
   * @param {number} by
   * @param {boolean} hasStep  Whether the page has a step in that direction.
   */
  takes(by, hasStep) {
    if (this.isTurning) return true;
    const { opening, clicks, isFirst, isLast } = this.stop;
    const made = this.clicksMade + by;
    const hasStopThere = by > 0 ? !isLast : !isFirst;
    const isWithinStop = made >= 0 && made <= (clicks ?? Infinity);
    if (hasStep && (isWithinStop || !hasStopThere)) {
      this.count(Math.max(0, made));
      return false;
    }
    if (hasStopThere) {
      this.isTurning = true;
      this.send("turn", { opening, by, clicks: this.clicksMade });
    }
    return true;
  }

  /**
   * A page with steps asks `takes` itself: see `views/canvas/keys.js`.
   * @param {KeyboardEvent} event
   */
  onKey(event) {
    const by = DIRECTIONS[event.key];
    const isInMenu = /** @type {Element} */ (event.target).closest("[role=dialog], [role=listbox]");
    const hasModifier = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
    if (!by || isInMenu || hasModifier || event.defaultPrevented) return;
    event.preventDefault();
    if (!this.stop.hasSteps) this.takes(by, false);
  }
}

/** @param {MouseEvent} event */
function pressClicker({ target }) {
  const key = /** @type {Element} */ (target).closest("[data-click]")?.getAttribute("data-click");
  if (key) document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
}

export default function mount({ data, setTriggerValue }) {
  window.dtreeTour ??= new Tour();
  window.dtreeTour.load(data, setTriggerValue);
  return () => {
    // The component goes with each page, but the tour only when it is left.
    if (document.querySelector("[data-click]") || window.dtreeTour?.isTurning) return;
    window.dtreeTour?.life.abort();
    delete window.dtreeTour;
  };
}
