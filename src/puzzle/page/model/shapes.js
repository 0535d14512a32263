// Makes new boards: random ones in the shapes of `nrooks generate`, and copies with one rook added
// or removed.

/** @import { Board, Point } from "./puzzle.js" */
import { AXES, hasSpareLines, lineCounts } from "./puzzle.js";

/** @typedef {(bound: number) => number} Below Gives a random whole number from 0 to `bound - 1`. */

/**
 * A random number generator. The same seed gives the same numbers.
 * @type {(seed: number) => Below}
 */
export function seeded(seed) {
  let state = Math.imul(seed + 1, 0x9e3779b1);
  return (bound) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor(((Math.imul(state ^ (state >>> 15), 0x85ebca6b) >>> 0) / 2 ** 32) * bound);
  };
}

/**
 * Picks `count` different numbers below `bound`, in random order.
 * @type {(count: number, bound: number, below: Below) => number[]}
 */
export function sample(count, bound, below) {
  const numbers = new Set();
  while (numbers.size < count) numbers.add(below(bound));
  return [...numbers];
}

/** @type {(indices: number[], width: number, corner?: number[]) => Point[]} */
export const cellsAt = (indices, width, [top, left] = [0, 0]) =>
  indices.map((index) => [top + Math.floor(index / width), left + (index % width)]);

/** @type {Record<string, (count: number, below: Below) => Point[]>} */
const SHAPES = {
  uniform: (count, below) => cellsAt(sample(count, count * count, below), count),
  row: (count, below) => cellsAt(sample(count, count, below), count, [below(count), 0]),
  column: (count, below) => cellsAt(sample(count, count, below), 1, [0, below(count)]),
  corner: (count, below) => cellsAt(sample(count, count, below), Math.ceil(Math.sqrt(count))),
  cluster(count, below) {
    const side = Math.min(count, 2 * Math.ceil(Math.sqrt(count)));
    return cellsAt(sample(count, side * side, below), side, [below(count - side + 1), below(count - side + 1)]);
  },
  peaceful: (count, below) => sample(count, count, below).map((col, row) => [row, col]),
};

/** @type {(rooks: Point[]) => Board} */
export const squareBoard = (rooks) => ({ size: [rooks.length, rooks.length], rooks });

/** @type {(count: number, shape: string, seed?: number) => Board} */
export const randomBoard = (count, shape, seed = Math.floor(Math.random() * 2 ** 31)) =>
  squareBoard(SHAPES[shape](count, seeded(seed)));

/**
 * Adds a rook on `cell`. The board grows if it must, so that the new rook has a row and a column to
 * go to.
 * @type {(board: Board, cell: Point) => Board}
 */
export function withRook({ size, rooks }, cell) {
  const count = rooks.length + 1;
  return { size: [Math.max(size[0], count), Math.max(size[1], count)], rooks: [...rooks, cell] };
}

/**
 * Removes a rook. If the board had no spare lines, its last empty row and last empty column are
 * removed too, so that it still has none.
 * @type {(board: Board, rook: number) => Board}
 */
export function withoutRook(board, rook) {
  const rest = { size: board.size, rooks: board.rooks.toSpliced(rook, 1) };
  if (hasSpareLines(board)) return rest;
  const [lastRow, lastCol] = AXES.map((axis) => lineCounts(rest, axis).lastIndexOf(0));
  return {
    size: [rest.rooks.length, rest.rooks.length],
    rooks: rest.rooks.map(([row, col]) => [row - Number(row > lastRow), col - Number(col > lastCol)]),
  };
}
