// New boards: by shape, as `nrooks generate` has them, and with one rook more or less.

/** @import { Board, Point } from "./puzzle.js" */
import { AXES, hasSpareLines, lineCounts } from "./puzzle.js";

/** @type {(bound: number) => number} */
const below = (bound) => Math.floor(Math.random() * bound);

/**
 * So many different numbers below `bound`, in random order.
 * @type {(count: number, bound: number) => number[]}
 */
function sample(count, bound) {
  const numbers = new Set();
  while (numbers.size < count) numbers.add(below(bound));
  return [...numbers];
}

/** @type {(indices: number[], width: number, corner?: number[]) => Point[]} */
const cellsAt = (indices, width, [top, left] = [0, 0]) =>
  indices.map((index) => [top + Math.floor(index / width), left + (index % width)]);

/** @type {Record<string, (count: number) => Point[]>} */
const SHAPES = {
  uniform: (count) => cellsAt(sample(count, count * count), count),
  row: (count) => cellsAt(sample(count, count), count, [below(count), 0]),
  column: (count) => cellsAt(sample(count, count), 1, [0, below(count)]),
  corner: (count) => cellsAt(sample(count, count), Math.ceil(Math.sqrt(count))),
  cluster(count) {
    const side = Math.min(count, 2 * Math.ceil(Math.sqrt(count)));
    return cellsAt(sample(count, side * side), side, [below(count - side + 1), below(count - side + 1)]);
  },
  peaceful: (count) => sample(count, count).map((col, row) => [row, col]),
};

/** @type {(count: number, shape: string) => Board} */
export const randomBoard = (count, shape) => ({ size: [count, count], rooks: SHAPES[shape](count) });

/**
 * The board grows if it must, so that the new rook has a row and a column to go to.
 * @type {(board: Board, cell: Point) => Board}
 */
export function withRook({ size, rooks }, cell) {
  const count = rooks.length + 1;
  return { size: [Math.max(size[0], count), Math.max(size[1], count)], rooks: [...rooks, cell] };
}

/**
 * A board with no spare lines stays so: its last empty row and column go too.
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
