/** The canvas as a Streamlit component. Python is slower than a drag, so its panels may lag. */

import { Canvas } from "dtree_core/views/canvas/canvas.js";
import { html } from "dtree_core/views/canvas/dom.js";

// Redrawing the panels takes the browser several frames, so they wait for a pause this long.
const REST_MS = 200;

class ServedCanvas extends Canvas {
  lagStyle = html(document.head, "style");

  load(data, send) {
    super.load(data, send);
    if (!this.reportTimer) this.dimStalePanels();
  }

  /** Report a lone step at once, but a run of them, or a drag, only when it comes to rest. */
  onMove() {
    const isLone = !this.reportTimer && !this.controls.isDragged;
    if (isLone) this.report();
    else if (!this.reportTimer) this.dimStalePanels();
    clearTimeout(this.reportTimer);
    this.reportTimer = setTimeout(() => {
      this.reportTimer = null;
      if (isLone) this.dimStalePanels();
      else this.report();
    }, REST_MS);
  }

  report(extra) {
    super.report(extra);
    this.dimStalePanels();
  }

  /** The panels end in a stamp of the position that they describe, and dim until it is ours. */
  dimStalePanels() {
    const lagging = `:--app:not(:has([data-stamp="${this.root.dataset.position}"]))`;
    // An inherited property here would restyle every element of the panel, twice for each step.
    const rule = `${lagging} :--panel { opacity: 0.45; transition-delay: 0.2s }`;
    if (this.data.hasControls && this.lagStyle.textContent !== rule)
      this.lagStyle.textContent = rule;
  }

  close() {
    clearTimeout(this.reportTimer);
    this.lagStyle.remove();
    super.close();
  }
}

/** Streamlit calls this again whenever the data changes, and the result only on unmounting. */
export default function mount({ parentElement, data, setStateValue }) {
  parentElement.canvas ??= new ServedCanvas(parentElement);
  parentElement.canvas.load(data, setStateValue);
  return () => {
    parentElement.canvas?.close();
    delete parentElement.canvas;
  };
}
