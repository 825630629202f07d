/** Lets the stepping keys turn from one tree of the forest to the next. */

import { clamp } from "dtree_core/views/canvas/dom.js";
import { listenForKeys } from "dtree_core/views/canvas/keys.js";

class Turner {
  life = new AbortController();

  constructor(send) {
    this.send = send;
    listenForKeys(this, this.life.signal);
  }

  act(action) {
    const { frame, last, revision } = this;
    const wanted = { first: 0, back: frame - 1, next: frame + 1, last }[action];
    this.frame = clamp(wanted, 0, last);
    if (this.frame !== frame) this.send("report", { revision, frame: this.frame });
  }

  canClick(by) {
    return this.frame + by >= 0 && this.frame + by <= this.last;
  }

  /** Python's position counts only if the revision is new: see `cursor.py`. */
  load({ start, last }) {
    this.last = last;
    if (start.revision === this.revision) return;
    this.revision = start.revision;
    this.frame = start.frame;
  }
}

export default function mount({ parentElement, data, setTriggerValue }) {
  parentElement.turner ??= new Turner(setTriggerValue);
  parentElement.turner.load(data);
  return () => {
    parentElement.turner?.life.abort();
    delete parentElement.turner;
  };
}
