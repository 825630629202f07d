/** The plots of a round, as a Streamlit component. */

import { showPlots } from "dtree_core/views/panels/gliding.js";

export default function mount({ parentElement, data }) {
  parentElement.plots ??= parentElement.appendChild(document.createElement("div"));
  showPlots(parentElement.plots, data.html);
}
