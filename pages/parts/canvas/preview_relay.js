/** Hands the canvas the preview that `preview_relay.py` sent, and Python any cut that is moved there. */

export default function mount({ data, setTriggerValue }) {
  const pickCut = (index) => setTriggerValue("cut", { of: data.subject, index });
  window.dtreePreview = { ...data, pickCut };
  window.dispatchEvent(new Event("dtree-preview"));
}
