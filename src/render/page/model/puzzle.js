// The puzzle's rules and the plan's timing. Nothing here touches the page.

/**
 * @typedef {[number, number]} Point A row and a column, fractional while a rook moves.
 * @typedef {0 | 1} Axis Rows or columns.
 * @typedef {{from: Point, at: Point}} Mark A move, and the spot to point out.
 * @typedef {{rook: number, from: Point, to: Point}} Slide
 *
 * @typedef {object} Replay What the command put into the page.
 * @property {string} title
 * @property {Point} size
 * @property {number} base
 * @property {Point[]} rooks
 * @property {[number, Point][]} slides Each legal slide's rook and end.
 * @property {number} minimum
 * @property {boolean} ours
 * @property {boolean} minimal
 * @property {boolean} illegal Whether an illegal move follows the slides.
 * @property {string} verdict
 * @property {Mark | null} mark
 * @property {string} outline The path of a rook, in a square of side 100.
 */

/** @type {Axis[]} */
export const AXES = [0, 1];

/** @type {(a: Point, b: Point) => number} */
export const distance = (a, b) => Math.abs(a[0] - b[0]) + Math.abs(a[1] - b[1]);

/** @type {(from: Point, to: Point, moves: number) => Point} */
export const towards = (from, to, moves) => [
  from[0] + Math.sign(to[0] - from[0]) * moves,
  from[1] + Math.sign(to[1] - from[1]) * moves,
];

/** @type {(rooks: Point[], axis: Axis, lines: number) => number[]} */
export function lineCounts(rooks, axis, lines) {
  const counts = new Array(lines).fill(0);
  for (const rook of rooks) counts[Math.round(rook[axis])] += 1;
  return counts;
}

/**
 * The surplus that must cross the border after each line of a full board.
 * @type {(rooks: Point[], axis: Axis) => number[]}
 */
function flows(rooks, axis) {
  let surplus = 0;
  return lineCounts(rooks, axis, rooks.length).map((count) => {
    surplus += count - 1;
    return surplus;
  });
}

/** @type {(rooks: Point[]) => number} */
export const fewestMoves = (rooks) =>
  AXES.flatMap((axis) => flows(rooks, axis)).reduce((sum, flow) => sum + Math.abs(flow), 0);

/**
 * Where a shortest plan from here would leave each rook of a full board.
 * @type {(rooks: Point[]) => Point[]}
 */
export function targetsByRank(rooks) {
  /** @type {Point[]} */
  const targets = rooks.map(() => [0, 0]);
  for (const axis of AXES) {
    const order = [...rooks.keys()].sort((a, b) => rooks[a][axis] - rooks[b][axis]);
    for (const [line, rook] of order.entries()) targets[rook][axis] = line;
  }
  return targets;
}

/**
 * A step to a free cell that goes with its border's flow. Only a peaceful board has none.
 * @type {(rooks: Point[]) => Slide | undefined}
 */
export function goodStep(rooks) {
  const taken = new Set(rooks.map(String));
  for (const axis of AXES) {
    const flow = flows(rooks, axis);
    for (const [rook, from] of rooks.entries()) {
      for (const way of [1, -1]) {
        /** @type {Point} */
        const to = [...from];
        to[axis] += way;
        const border = Math.min(from[axis], to[axis]);
        if (border >= 0 && flow[border] * way > 0 && !taken.has(String(to))) {
          return { rook, from, to };
        }
      }
    }
  }
  return undefined;
}

/** A plan laid out in time. A moving rook covers one cell a tick. */
export class Timeline {
  /**
   * @param {Replay} replay
   * @param {boolean} together Whether all vertical slides run at once, and then all others.
   */
  constructor(replay, together) {
    this.start = replay.rooks;
    this.end = [...replay.rooks];
    this.together = together;
    this.ticks = 0;
    let turn = 0;
    this.slides = replay.slides.map(([rook, to]) => {
      const from = this.end[rook];
      const length = distance(from, to);
      const vertical = from[1] === to[1];
      // Our plan lists every vertical slide before any other.
      if (vertical) turn = Math.max(turn, length);
      const begin = together ? (vertical ? 0 : turn) : this.ticks;
      this.end[rook] = to;
      this.ticks = Math.max(this.ticks, begin + length);
      return { rook, from, to, begin, length };
    });
  }

  /** @param {number} time */
  at(time) {
    const rooks = [...this.start];
    let made = 0;
    /** @type {Slide | undefined} */
    let latest;
    for (const slide of this.slides) {
      if (slide.begin >= time) break;
      const moves = Math.min(slide.length, time - slide.begin);
      rooks[slide.rook] = moves === slide.length ? slide.to : towards(slide.from, slide.to, moves);
      made += Math.floor(moves);
      latest = slide;
    }
    return { rooks, made, latest };
  }

  /**
   * The nearest time after or before `time` at which a slide begins.
   * @param {number} time
   * @param {number} way 1 or -1.
   */
  boundary(time, way) {
    return way > 0
      ? (this.slides.find((slide) => slide.begin > time)?.begin ?? this.ticks)
      : (this.slides.findLast((slide) => slide.begin < time)?.begin ?? 0);
  }
}
