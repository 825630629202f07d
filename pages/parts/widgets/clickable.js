/** Shows HTML that `markup.tag` has escaped, and reports clicks on its `data-pick` elements. */

import { listenForPicks, revealPicked, showList } from "dtree_core/views/panels/lists.js";

export default function mount({ parentElement, data, setTriggerValue }) {
  parentElement.box ??= parentElement.appendChild(document.createElement("div"));
  const { box } = parentElement;
  listenForPicks(box, (pick) => setTriggerValue("pick", pick));
  if (showList(box, data.html)) revealPicked(box);
}
