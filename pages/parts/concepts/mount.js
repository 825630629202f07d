/** A demo as a Streamlit component. */

import { Flipbook } from "dtree_core/views/concepts/flipbook.js";

export default function mount({ parentElement, data, setTriggerValue }) {
  parentElement.flipbook ??= new Flipbook(parentElement, data, setTriggerValue);
  parentElement.flipbook.load(data.start);
  return () => {
    parentElement.flipbook?.close();
    delete parentElement.flipbook;
  };
}
