// The boards that a solution is tried on, by the rules of `stress/cases.rs`.

/** @import { Board, Point } from "../model/puzzle.js" */
import { cellsAt, randomBoard, squareBoard } from "../model/shapes.js";

export const MOST_ROOKS = 500;
export const SEEDED_CASES = 200;

/**
 * The seeded cases take these shapes in turn, counting back from the last case, which is the
 * largest and most crowded.
 */
export const CASE_SHAPES = ["corner", "uniform", "cluster", "row", "column", "peaceful"];

/** @type {(side: number) => Point[][]} */
function cellSets(side) {
  const cells = [...Array(side * side).keys()];
  const sets = Array.from({ length: 2 ** cells.length }, (_, set) => cells.filter((cell) => (set >> cell) & 1));
  return sets.filter((set) => set.length === side).map((set) => cellsAt(set, side));
}

/**
 * Builds a board that lists `cells` in permutation number `order`. The number is read as digits in
 * a base that falls by one each time, and each digit picks one of the remaining cells.
 * @type {(cells: Point[], order: number) => Board}
 */
function inOrder(cells, order) {
  const left = [...cells];
  const rooks = [];
  for (let digits = order; left.length > 0; digits = Math.floor(digits / (left.length + 1))) {
    rooks.push(...left.splice(digits % left.length, 1));
  }
  return squareBoard(rooks);
}

/** @type {(side: number) => Board[]} */
export const everySet = (side) => cellSets(side).map(inOrder);

/** @type {(side: 1 | 2 | 3) => Board[]} */
export const everyOrder = (side) =>
  Array.from({ length: [1, 2, 6][side - 1] }, (_, order) =>
    cellSets(side).map((cells) => inOrder(cells, order)),
  ).flat();

export const smallCases = () => [1, 2, 3].flatMap(everySet);

/**
 * The seeded cases come in rounds with one board of each shape, and the size grows by a constant
 * factor from round to round.
 */
export function seededCases() {
  const shapes = CASE_SHAPES.length;
  const cases = Array.from({ length: SEEDED_CASES }, (_, fromLast) => {
    const smallness = Math.floor(fromLast / shapes) / Math.floor((SEEDED_CASES - 1) / shapes);
    return randomBoard(
      Math.round(MOST_ROOKS * (4 / MOST_ROOKS) ** smallness),
      CASE_SHAPES[fromLast % shapes],
      fromLast,
    );
  });
  return cases.reverse();
}

/**
 * Boards on which the common slips give different answers. Telling some slips apart needs line
 * numbers past 10.
 */
export const probes = () =>
  [6, 23].flatMap((count) => CASE_SHAPES.map((shape, at) => randomBoard(count, shape, count + at)));
