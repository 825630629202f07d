/** Passes the preview from `preview_relay.py` to the canvas, and a dragged cut back to Python. */

export default function mount({ data, setTriggerValue }) {
  const pickCut = (index) => setTriggerValue("cut", { of: data.subject, index });
  window.dtreePreview = { ...data, pickCut };
  window.dispatchEvent(new Event("dtree-preview"));
}
