// The boards that a solution is tried on, by the rules of `stress/cases.rs`.

/** @import { Board, Point } from "../model/puzzle.js" */
/** @import { Below } from "../model/shapes.js" */
import { cellsAt, randomBoard, sample, seeded, squareBoard } from "../model/shapes.js";

export const MOST_ROOKS = 500;
export const SEEDED_CASES = 200;

/** The shapes of random boards, with the one that takes the most moves first. */
export const CASE_SHAPES = ["corner", "uniform", "cluster", "row", "column", "peaceful"];

/**
 * Every way to choose `count` of the numbers below `bound`, each in ascending order.
 * @type {(count: number, bound: number) => number[][]}
 */
function choices(count, bound) {
  if (count === 0) return [[]];
  return [...Array(bound).keys()].flatMap((last) => choices(count - 1, last).map((before) => [...before, last]));
}

/** @type {(side: number) => Point[][]} */
const cellSets = (side) => choices(side, side * side).map((set) => cellsAt(set, side));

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

/** @type {(rooks: Point[]) => Point[]} */
const mirrored = (rooks) => rooks.map(([row, col]) => [col, row]);

/**
 * Two boards for each way to share `side` rooks among `side` lines. The first has them so in its
 * rows, with one rook in each column. The second is its mirror image.
 * @type {(side: number) => Board[]}
 */
const everySpread = (side) =>
  choices(side, 2 * side - 1).flatMap((chosen, seed) => {
    // Taking 0, 1, 2 and so on from distinct rising numbers gives lines that may repeat.
    const rows = chosen.map((number, at) => number - at);
    const below = seeded(seed);
    const cols = sample(side, side, below);
    /** @type {Point[]} */
    const rooks = sample(side, side, below).map((rook) => [rows[rook], cols[rook]]);
    return [squareBoard(rooks), squareBoard(mirrored(rooks))];
  });

export const smallCases = () => [...[1, 2, 3, 4].flatMap(everySet), ...[5, 6, 7].flatMap(everySpread)];

/**
 * Moves up to three rooks by one cell each.
 * @type {(rooks: Point[], below: Below) => void}
 */
function nudgeAFew(rooks, below) {
  for (let nudges = 1 + below(3); nudges > 0; nudges--) {
    const rook = below(rooks.length);
    const axis = below(2);
    const to = /** @type {Point} */ (rooks[rook].with(axis, rooks[rook][axis] + 2 * below(2) - 1));
    const isTaken = rooks.some(([row, col]) => row === to[0] && col === to[1]);
    if (to[axis] >= 0 && to[axis] < rooks.length && !isTaken) rooks[rook] = to;
  }
}

/**
 * Moves two rooks of a peaceful board towards each other by the same number of rows, so that the
 * sum of the rows still looks peaceful.
 * @type {(rooks: Point[], below: Below) => void}
 */
function bringTwoNearer(rooks, below) {
  const upper = below(rooks.length - 2);
  const lower = upper + 2 + below(rooks.length - 2 - upper);
  const distance = 1 + below(Math.floor((lower - upper) / 2));
  for (const rook of rooks) {
    if (rook[0] === upper) rook[0] += distance;
    else if (rook[0] === lower) rook[0] -= distance;
  }
}

/** @typedef {(count: number, seed: number) => Board} Arrangement */

/** @type {(disturb: (rooks: Point[], below: Below) => void) => Arrangement} */
const nearlyPeaceful = (disturb) => (count, seed) => {
  const below = seeded(seed);
  const { rooks } = randomBoard(count, "peaceful", seed);
  disturb(rooks, below);
  const shuffled = sample(count, count, below).map((at) => rooks[at]);
  return squareBoard(below(2) === 0 ? shuffled : mirrored(shuffled));
};

/** @type {Arrangement[]} */
const ARRANGEMENTS = [
  ...CASE_SHAPES.map((shape) => /** @type {Arrangement} */ ((count, seed) => randomBoard(count, shape, seed))),
  nearlyPeaceful(nudgeAFew),
  nearlyPeaceful(bringTwoNearer),
];

/**
 * The seeded cases take the arrangements in turn, counting back from the last case, which is the most
 * crowded. Each arrangement comes once at the largest size. Before that, the size grows by a constant
 * factor from board to board.
 */
export function seededCases() {
  const cases = Array.from({ length: SEEDED_CASES }, (_, fromLast) => {
    const smallness = Math.max(0, fromLast + 1 - ARRANGEMENTS.length) / (SEEDED_CASES - ARRANGEMENTS.length);
    const count = Math.round(MOST_ROOKS * (4 / MOST_ROOKS) ** smallness);
    return ARRANGEMENTS[fromLast % ARRANGEMENTS.length](count, fromLast);
  });
  return cases.reverse();
}

/**
 * Boards on which the common slips give different answers. Telling some slips apart needs line
 * numbers past 10.
 */
export const probes = () =>
  [6, 23].flatMap((count) => CASE_SHAPES.map((shape, at) => randomBoard(count, shape, count + at)));
