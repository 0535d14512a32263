// The puzzle's rules, the same as in the Rust code of `src/puzzle`. Nothing in this folder touches
// the DOM.

/**
 * @typedef {[number, number]} Point A row and a column, fractional while a rook moves.
 * @typedef {0 | 1} Axis Rows or columns.
 * @typedef {{size: Point, rooks: Point[]}} Board
 * @typedef {{rook: number, from: Point, to: Point}} Slide
 * @typedef {{rook: number, line: number, target: number}} Way Where a rook goes on one axis.
 *
 * @typedef {object} Border The boundary between a row or column and the next one.
 * @property {Axis} axis
 * @property {number} line
 * @property {number} rooks How many rooks stand before the border.
 * @property {number} surplus How many more rooks stand before the border than must end before it.
 */

/** @type {Axis[]} */
export const AXES = [0, 1];

/** @type {(numbers: number[]) => number} */
export const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

/** @type {(value: number, least: number, most: number) => number} */
export const clamp = (value, least, most) => Math.max(least, Math.min(most, value));

/** @type {(a: Point, b: Point) => number} */
export const distance = (a, b) => Math.abs(a[0] - b[0]) + Math.abs(a[1] - b[1]);

/** @type {(slides: Slide[]) => number} */
export const movesOf = (slides) => sum(slides.map(({ from, to }) => distance(from, to)));

/** @type {(from: Point, to: Point, moves: number) => Point} */
export const towards = (from, to, moves) => [
  from[0] + Math.sign(to[0] - from[0]) * moves,
  from[1] + Math.sign(to[1] - from[1]) * moves,
];

/** @type {(cell: Point, axis: Axis, line: number) => Point} */
export const onLine = ([row, col], axis, line) => (axis === 0 ? [line, col] : [row, line]);

/** @type {(slide: {from: Point, to: Point}) => Axis} */
export const axisOf = ({ from, to }) => (from[0] === to[0] ? 1 : 0);

/** @type {(board: Board, cell: Point) => boolean} */
export const isInside = ({ size }, cell) => AXES.every((axis) => cell[axis] >= 0 && cell[axis] < size[axis]);

/** @type {(board: Board) => boolean} */
export const hasSpareLines = ({ size, rooks }) => Math.max(...size) > rooks.length;

/** @type {(board: Board, cell: Point) => number | undefined} */
export function rookAt({ rooks }, cell) {
  const rook = rooks.findIndex((other) => distance(other, cell) === 0);
  return rook < 0 ? undefined : rook;
}

/** @type {(board: Board, axis: Axis) => number[]} */
export function lineCounts({ size, rooks }, axis) {
  const counts = new Array(size[axis]).fill(0);
  for (const rook of rooks) counts[clamp(Math.round(rook[axis]), 0, size[axis] - 1)] += 1;
  return counts;
}

/** @type {(board: Board, slides: Slide[]) => Board} */
export function played({ size, rooks }, slides) {
  const after = [...rooks];
  for (const { rook, to } of slides) after[rook] = to;
  return { size, rooks: after };
}

/**
 * For each rook, the number of lines before it that a cheapest plan leaves empty. `sorted` holds
 * the rooks' lines in ascending order, and `spare` lines stay empty in all.
 * @type {(sorted: number[], spare: number) => number[]}
 */
function skippedLines(sorted, spare) {
  /** @type {number[]} */
  const breakpoints = [];
  const skipped = sorted.map((line, rank) => {
    const wish = clamp(line - rank, 0, spare);
    breakpoints.splice(breakpoints.findLastIndex((point) => point <= wish) + 1, 0, wish, wish);
    breakpoints.pop();
    return breakpoints[rank];
  });
  for (let rank = sorted.length - 2; rank >= 0; rank--) skipped[rank] = Math.min(skipped[rank], skipped[rank + 1]);
  return skipped;
}

/**
 * The sorting method: on one axis, the rooks keep their order and each takes a line of its own.
 * @type {(board: Board, axis: Axis) => Way[]}
 */
export function sortedWays({ size, rooks }, axis) {
  const ranked = rooks.map((cell, rook) => ({ rook, line: cell[axis] })).sort((a, b) => a.line - b.line);
  const lines = ranked.map(({ line }) => line);
  const skipped = skippedLines(lines, size[axis] - rooks.length);
  return ranked.map(({ rook, line }, rank) => ({ rook, line, target: rank + skipped[rank] }));
}

/** @type {(board: Board, axis: Axis) => number} */
export const axisMoves = (board, axis) => sum(sortedWays(board, axis).map((way) => Math.abs(way.line - way.target)));

/** @type {(board: Board) => number} */
export const fewestMoves = (board) => axisMoves(board, 0) + axisMoves(board, 1);

/**
 * The cell where a shortest plan leaves each rook. The `preferred` targets are kept on each axis
 * where they also take the fewest moves.
 * @type {(board: Board, preferred?: Point[]) => Point[]}
 */
export function targetsOf(board, preferred) {
  /** @type {Point[]} */
  const targets = (preferred ?? board.rooks).map((cell) => [...cell]);
  for (const axis of AXES) {
    const moves = sum(board.rooks.map((cell, rook) => Math.abs(cell[axis] - targets[rook][axis])));
    if (preferred && moves === axisMoves(board, axis)) continue;
    for (const { rook, target } of sortedWays(board, axis)) targets[rook][axis] = target;
  }
  return targets;
}

/**
 * The counting method: for the border after each line, how many rooks must cross it.
 * @type {(board: Board, targets: Point[], axis: Axis) => Border[]}
 */
export function bordersOf(board, targets, axis) {
  const wanted = lineCounts({ size: board.size, rooks: targets }, axis);
  let rooks = 0;
  let surplus = 0;
  return lineCounts(board, axis).map((count, line) => {
    rooks += count;
    surplus += count - wanted[line];
    return { axis, line, rooks, surplus };
  });
}

/**
 * The slides that take the rooks to their targets without a collision. The vertical slides come
 * first, and in each column the front rook leaves first. After that every rook is alone in its row,
 * and can slide across.
 * @type {(rooks: Point[], targets: Point[]) => Slide[]}
 */
export function slidesTo(rooks, targets) {
  const order = [...rooks.keys()].sort((a, b) => targets[a][0] - targets[b][0]);
  const vertical = order.map((rook) => ({ rook, from: rooks[rook], to: onLine(rooks[rook], 0, targets[rook][0]) }));
  const across = vertical.map(({ rook, to }) => ({ rook, from: to, to: targets[rook] }));
  return [
    ...vertical.filter(({ from, to }) => to[0] < from[0]),
    ...vertical.filter(({ from, to }) => to[0] > from[0]).reverse(),
    ...across.filter(({ from, to }) => to[1] !== from[1]),
  ];
}

/**
 * Finds a step of one cell, onto a free cell, that brings some rook nearer to its target.
 * @type {(board: Board, targets: Point[], axes?: Axis[]) => Slide | undefined}
 */
export function stepTowards({ rooks }, targets, axes = AXES) {
  const taken = new Set(rooks.map(String));
  /** @type {(axis: Axis) => Slide[]} */
  const steps = (axis) =>
    rooks.map((from, rook) => ({ rook, from, to: towards(from, onLine(from, axis, targets[rook][axis]), 1) }));
  return axes.flatMap(steps).find(({ to }) => !taken.has(String(to)));
}
