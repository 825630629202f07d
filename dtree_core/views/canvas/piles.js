/** Ways to lay dots side by side: in a block, in a disc, and along an axis. */

/** @typedef {{x: number, y: number, radius: number}} Spot */

export const LARGEST_PITCH = 12; // from one dot's middle to the next one's, inside a card
const FILL = 0.43; // a dot's radius, as a share of the pitch
const SMALLEST_RADIUS = 1.1; // dots that are closer than this allows run together, like a bar
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));

/**
 * Return the largest pitch at which `count` dots fit in a block of this size.
 * @param {number} count
 * @param {{width: number, height: number}} size
 */
export function largestPitch(count, { width, height }) {
  let best = 0;
  for (let lines = 1; lines <= count && height / lines > best; lines++) {
    best = Math.max(best, Math.min(height / lines, width / Math.ceil(count / lines)));
  }
  return count ? best : Infinity;
}

/**
 * Return the fewest lines in which `count` dots fit a width.
 * @param {number} count
 * @param {number} pitch
 * @param {number} width
 */
export function fewestLines(count, pitch, width) {
  return Math.ceil(count / Math.max(1, Math.floor(width / pitch + 1e-6)));
}

/**
 * Return a block of dots, column by column. Sorted by class, they make a bar of the classes.
 * @param {number} count
 * @param {number} pitch
 * @param {number} lines
 * @param {{x: number, y: number}} middle
 * @returns {Spot[]}
 */
export function block(count, pitch, lines, middle) {
  const columns = Math.ceil(count / lines);
  return Array.from({ length: count }, (_, index) => ({
    x: middle.x + (Math.floor(index / lines) - (columns - 1) / 2) * pitch,
    y: middle.y + ((lines - 1) / 2 - (index % lines)) * pitch,
    radius: Math.max(SMALLEST_RADIUS, FILL * pitch),
  }));
}

/**
 * Return dots that fill a disc evenly, from left to right.
 * @param {number} count
 * @param {number} radius
 * @param {{x: number, y: number}} middle
 * @returns {Spot[]}
 */
export function disc(count, radius, middle) {
  const pitch = (1.7 * radius) / Math.sqrt(count + 1);
  const reach = count > 1 ? radius - pitch * 0.6 : 0;
  const spots = Array.from({ length: count }, (_, index) => {
    const [distance, angle] = [reach * Math.sqrt((index + 0.5) / count), index * GOLDEN_ANGLE];
    const [x, y] = [middle.x + distance * Math.cos(angle), middle.y + distance * Math.sin(angle)];
    return { x, y, radius: FILL * pitch };
  });
  return spots.sort((a, b) => a.x - b.x);
}

/**
 * Return dots at these x, each stacked on any that it would touch.
 * @param {number[]} xs
 * @param {number[]} walls  No dot is moved across any of these x.
 * @param {{floor: number, height: number}} room
 * @param {number[]} pitches  To try in turn. At the last, a tall stack's dots overlap.
 * @returns {Spot[]}
 */
export function stacks(xs, walls, { floor, height }, pitches) {
  for (const pitch of pitches) {
    const spread = spreadTies(xs, walls, pitch, Math.max(1, Math.floor(height / pitch)));
    const lineOf = [];
    /** @type {number[]} The x of the last dot in each line. */
    const lines = [];
    for (const index of [...xs.keys()].sort((a, b) => spread[a] - spread[b])) {
      const free = lines.findIndex((x) => spread[index] - x >= pitch * 0.9);
      lineOf[index] = free < 0 ? lines.length : free;
      lines[lineOf[index]] = spread[index];
    }
    if (lines.length * pitch > height && pitch !== pitches.at(-1)) continue;
    const rise = Math.min(pitch, (height - pitch) / Math.max(1, lines.length - 1));
    const yOf = (line) => floor - pitch / 2 - line * rise;
    return spread.map((x, i) => ({ x, y: yOf(lineOf[i]), radius: FILL * pitch }));
  }
}

/**
 * Return `xs`, with equal ones moved into several columns if one would be too tall.
 *
 * All ties get as many columns, so that a taller stack still has more dots.
 * @param {number[]} xs
 * @param {number[]} walls
 * @param {number} pitch
 * @param {number} mostLines
 */
function spreadTies(xs, walls, pitch, mostLines) {
  const ties = [...Map.groupBy(xs.keys(), (index) => xs[index])].sort((a, b) => a[0] - b[0]);
  const needed = Math.ceil(Math.max(...ties.map(([, indexes]) => indexes.length)) / mostLines);
  if (needed < 2) return xs;
  const spread = [...xs];
  ties.forEach(([x, indexes], at) => {
    const halfway = [ties[at - 1], ties[at + 1]].filter(Boolean).map(([other]) => (x + other) / 2);
    const reach = Math.min(...[...walls, ...halfway].map((wall) => Math.abs(wall - x)));
    const columns = Math.max(1, Math.min(needed, indexes.length, Math.floor((2 * reach) / pitch)));
    indexes.forEach((index, n) => {
      spread[index] = x + ((n % columns) - (columns - 1) / 2) * pitch;
    });
  });
  return spread;
}
