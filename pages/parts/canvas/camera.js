/** Zooming and panning. Zooming in gives the lens more room, so chips turn back into cards. */

import { clamp } from "./dom.js";
import { focusLens, naturalSize } from "./lens.js";

const MARGIN = { side: 10, top: 12, bottom: 11 };
const FIT_SCALE = 1.3; // a small tree is enlarged for the back row, up to this
const MOST_SCALE = 2.5;
const ROOMY = 1.25; // a tree is enlarged only while its levels stay this far from cramped
const DRAG_PIXELS = 4;
const WHEEL_PIXELS = 400; // of scrolling, to zoom by a factor of e
const FOLLOW_MARGIN = 110;

export class Camera {
  zoom = 1;
  x = 0;
  y = 0;

  /** `onChange(animate)` asks for a new picture. */
  constructor(picture, onChange) {
    this.picture = picture;
    this.onChange = onChange;
    picture.addEventListener("wheel", (event) => this.onWheel(event), { passive: false });
    picture.addEventListener("pointerdown", (event) => this.onPress(event));
  }

  /** Lay the scene out at this zoom, and keep the node `follow` in sight. */
  frame(actors, cards, follow) {
    const box = this.picture.getBoundingClientRect();
    const width = Math.max(100, box.width - 2 * MARGIN.side);
    const height = Math.max(100, box.height - MARGIN.top - MARGIN.bottom);
    const natural = naturalSize(actors, cards);
    const excess = Math.max(natural.width / width, natural.height / height);
    const least = Number(getComputedStyle(this.picture).getPropertyValue("--type"));
    const fits = Math.min(width / natural.width, height / natural.height / ROOMY);
    const fitted = clamp(fits, least, least * FIT_SCALE);
    this.zoom = clamp(this.zoom, 1, (Math.max(1, excess) * MOST_SCALE) / fitted);
    const scale = fitted * Math.max(1, this.zoom / Math.max(1, excess));
    const room = this.zoom / scale;
    const tall = Math.min(height * room, Math.max(height / fitted, natural.height * ROOMY));
    const lens = focusLens(actors, cards, width * room, tall);

    const anchor = this.anchor && lens.spots.get(this.anchor.id);
    if (anchor)
      [this.x, this.y] = [this.anchor.x - anchor.x * scale, this.anchor.y - anchor.y * scale];
    this.anchor = null;
    const spot = lens.spots.get(follow);
    if (spot) {
      this.x = within(this.x, spot.x * scale, box.width);
      this.y = within(this.y, spot.y * scale, box.height);
    }
    const [spareX, spareY] = [width - lens.width * scale, height - lens.height * scale];
    this.x = MARGIN.side + (spareX >= 0 ? spareX / 2 : clamp(this.x - MARGIN.side, spareX, 0));
    this.y = MARGIN.top + (spareY >= 0 ? spareY / 3 : clamp(this.y - MARGIN.top, spareY, 0));
    this.overflows = spareX < -1 || spareY < -1;
    this.last = { lens, scale, actors: actors.filter(({ state }) => state) };
    return { ...lens, view: { x: this.x, y: this.y, scale } };
  }

  /** Zoom about a point, or else about the current node if it is in sight. A node stays put. */
  zoomBy(factor, point) {
    const box = this.picture.getBoundingClientRect();
    const { lens, scale, actors } = this.last;
    const onScreen = actors.map(({ id, isOnPath }) => {
      const { x, y } = lens.spots.get(id);
      return { id, isOnPath, x: this.x + x * scale, y: this.y + y * scale };
    });
    const focus = onScreen.findLast(({ isOnPath }) => isOnPath);
    const isInSight = focus?.x > 0 && focus.x < box.width && focus.y > 0 && focus.y < box.height;
    const usual = isInSight ? focus : { x: box.width / 2, y: box.height / 2 };
    const [px, py] = point ? [point.x - box.x, point.y - box.y] : [usual.x, usual.y];
    const distance = ({ x, y }) => Math.hypot(x - px, y - py);
    this.anchor = onScreen.reduce((a, b) => (distance(b) < distance(a) ? b : a));
    this.zoom *= factor;
    this.onChange(true);
  }

  fit() {
    this.zoom = 1;
    this.onChange(true);
  }

  /** The wheel is left to the page unless there is something to zoom into. */
  onWheel(event) {
    if (!event.ctrlKey && this.zoom === 1 && (!this.last.lens.hasChips || event.deltaY > 0)) return;
    event.preventDefault();
    this.zoomBy(Math.exp(-event.deltaY / WHEEL_PIXELS), event);
  }

  onPress(press) {
    const [x, y] = [this.x - press.x, this.y - press.y];
    const dragging = new AbortController();
    const options = { signal: dragging.signal };
    this.wasDragged = false;
    const onMove = (move) => {
      this.wasDragged ||= Math.hypot(move.x - press.x, move.y - press.y) > DRAG_PIXELS;
      if (!this.wasDragged) return;
      [this.x, this.y] = [x + move.x, y + move.y];
      this.onChange(false);
    };
    window.addEventListener("pointermove", onMove, options);
    for (const end of ["pointerup", "pointercancel"]) {
      window.addEventListener(end, () => dragging.abort(), options);
    }
  }
}

/** `offset`, or the one that centres `position` if it would be too near the edge. */
function within(offset, position, size) {
  const margin = Math.min(FOLLOW_MARGIN, size / 3);
  const isInside = offset + position > margin && offset + position < size - margin;
  return isInside ? offset : size / 2 - position;
}
