/** Runs an animation. Under `prefers-reduced-motion`, only its last frame is drawn. */

export class Motion {
  request = 0;

  /** @param {Element} layer  Has `data-gliding` while the animation runs. */
  constructor(layer) {
    this.layer = layer;
  }

  /**
   * Call `draw` with the milliseconds gone by, in each frame, and at the end with Infinity.
   * This replaces any animation that is still running.
   * @param {number} duration
   * @param {(elapsed: number) => void} draw
   */
  run(duration, draw) {
    cancelAnimationFrame(this.request);
    const start = performance.now();
    const isStill = matchMedia("(prefers-reduced-motion: reduce)").matches;
    const tick = () => {
      const elapsed = performance.now() - start;
      const isOver = isStill || elapsed >= duration;
      draw(isOver ? Infinity : elapsed);
      this.layer.toggleAttribute("data-gliding", !isOver);
      if (!isOver) this.request = requestAnimationFrame(tick);
    };
    tick();
  }
}

export const GLIDE_MS = 300;

/**
 * How far a glide has come, from 0 to 1. It starts quickly and slows down.
 * @param {number} elapsed
 */
export function glided(elapsed) {
  return 1 - (1 - Math.min(1, elapsed / GLIDE_MS)) ** 3;
}

/**
 * @param {number[]} from
 * @param {number[]} to
 * @param {number} share
 */
export function between(from, to, share) {
  return share >= 1 ? to : to.map((value, i) => from[i] + (value - from[i]) * share);
}
