/** Lets the stepping keys turn from one tree of the forest to the next. */

import { clamp } from "../canvas/dom.js";
import { listenForKeys } from "../canvas/keys.js";

class Turner {
  life = new AbortController();
  /** The places sent since Python last agreed. Its echo of an earlier one must not undo a press. */
  sent = [];

  constructor(send) {
    listenForKeys((action) => {
      const { place, last } = this;
      const wanted = { first: 0, back: place - 1, next: place + 1, last }[action];
      this.place = clamp(wanted, 0, last);
      if (this.place === place) return;
      this.sent.push(this.place);
      send("place", this.place);
    }, this.life.signal);
  }

  load({ place, last }) {
    this.last = last;
    if (place === this.place || !this.sent.includes(place)) [this.place, this.sent] = [place, []];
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
