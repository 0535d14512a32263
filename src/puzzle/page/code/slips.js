// Common mistakes, or slips, modelled on `stress/slips.rs`. The tests check both files against
// `tests/fixtures/solutions/wrong.tsv`.

/** @import { Board } from "../model/puzzle.js" */
import { AXES, fewestMoves, sum } from "../model/puzzle.js";

/**
 * @typedef {(lines: number[], others: number[]) => number} AxisSum
 *   Adds up the moves on one axis, given each rook's line on that axis and on the other axis.
 */

/** @type {(lines: number[]) => number[]} */
const rising = (lines) => lines.toSorted((a, b) => a - b);

/** @type {(lines: number[]) => number[]} */
const gapsOf = (lines) => lines.map((line, rank) => line - rank);

/** @type {(terms: number[]) => number} */
const sumOfSizes = (terms) => sum(terms.map(Math.abs));

/** @type {(lines: number[]) => number} */
const asOrdered = (lines) => sumOfSizes(gapsOf(lines));

/** @type {AxisSum} */
const rightly = (lines) => asOrdered(rising(lines));

/** @type {(lines: number[]) => number[]} */
function surplusesOf(lines) {
  const surpluses = lines.map(() => -1);
  for (const line of lines) surpluses[line] += 1;
  return surpluses;
}

/** @type {(terms: number[], least?: number) => number[]} */
function runningSums(terms, least = -Infinity) {
  let total = 0;
  return terms.map((term) => {
    total = Math.max(least, total + term);
    return total;
  });
}

/** @type {(lines: number[], others: number[]) => number[]} */
const byOthers = (lines, others) => [...lines.keys()].sort((a, b) => others[a] - others[b]).map((rook) => lines[rook]);

/** @type {(lines: number[], tie: number) => number} */
function toNearestEmpty(lines, tie) {
  const empty = [...lines.keys()].filter((line) => !lines.includes(line));
  const distances = lines
    .filter((line, rook) => lines.indexOf(line) < rook)
    .map((line) => {
      empty.sort((a, b) => Math.abs(a - line) - Math.abs(b - line) || tie * (a - b));
      return Math.abs((empty.shift() ?? line) - line);
    });
  return sum(distances);
}

/** @type {(way: (sign: number) => AxisSum) => AxisSum[]} */
const eitherSign = (way) => [1, -1].map(way);

/**
 * Each slip's description, in which `@` stands for the name of the axes, followed by one function
 * for each way of making the slip.
 * @type {[string, ...AxisSum[]][]}
 */
const AXIS_SLIPS = [
  ["leaving out the @", () => 0],
  ["taking the other axis in place of the @", (_, others) => rightly(others, [])],
  ["not sorting the @", asOrdered],
  ["sorting the @ from the largest down", (lines) => asOrdered(rising(lines).reverse())],
  [
    "sorting only once, so that the @ stay in the other axis's order",
    (lines, others) => asOrdered(byOthers(lines, others)),
    (lines, others) =>
      asOrdered(
        byOthers(
          lines,
          others.map((other, rook) => other * lines.length + lines[rook]),
        ),
      ),
  ],
  [
    "sorting the @ as text, so that 10 comes before 2, as JavaScript's `sort()` does",
    (lines) => asOrdered(lines.toSorted()),
  ],
  ["dropping repeats among the @, as a set does", (lines) => asOrdered(rising([...new Set(lines)]))],
  [
    "counting the target @ from 1, where the board counts from 0",
    (lines) => asOrdered(rising(lines).map((line) => line - 1)),
  ],
  ["counting the @ from 1, but their targets from 0", (lines) => asOrdered(rising(lines).map((line) => line + 1))],
  [
    "adding up the @' distances or surpluses with their signs, with no `abs`",
    ...eitherSign((sign) => (lines) => sign * sum(gapsOf(lines))),
  ],
  ["taking `abs` of the whole sum for the @, and not of each term", (lines) => Math.abs(sum(gapsOf(lines)))],
  [
    "counting the moves between @ in only one direction",
    ...eitherSign((sign) => (lines) => sum(gapsOf(rising(lines)).map((gap) => Math.max(0, sign * gap)))),
  ],
  [
    "counting the @ with too many or too few rooks, with no running sum to carry a surplus on",
    (lines) => sumOfSizes(surplusesOf(lines)),
    (lines) => sumOfSizes(surplusesOf(lines)) / 2,
  ],
  [
    "clamping the running surplus of the @ at zero, though rooks cross in both directions",
    ...eitherSign(
      (sign) => (lines) =>
        sum(
          runningSums(
            surplusesOf(lines).map((surplus) => sign * surplus),
            0,
          ),
        ),
    ),
  ],
  [
    "a running sum over the @ that forgets the one rook that stays in each",
    (lines) => sum(runningSums(surplusesOf(lines).map((surplus) => surplus + 1))),
  ],
  [
    "sending each rook too many to the nearest of the empty @, which may be another's better choice",
    ...eitherSign((tie) => (lines) => toNearestEmpty(rising(lines), tie)),
    ...eitherSign((tie) => (lines) => toNearestEmpty(lines, tie)),
  ],
];

/** @typedef {{words: string, fits: (rows: number[], cols: number[], answer: string) => boolean}} Slip */

/** @type {(words: string, count: (rows: number[], cols: number[]) => number) => Slip} */
const slipOf = (words, count) => ({ words, fits: (rows, cols, answer) => Number(answer) === count(rows, cols) });

/** @type {(terms: (lines: number[]) => number[]) => Slip} */
const oneAbs = (terms) =>
  slipOf("one `abs` over both axes, so that a move down cancels a move left", (rows, cols) => {
    const others = terms(cols);
    return sumOfSizes(terms(rows).map((term, at) => term + others[at]));
  });

/** @type {Slip[]} */
const SLIPS = [
  ...AXIS_SLIPS.flatMap(([words, ...ways], at) =>
    ways.flatMap((way) => {
      /** @type {(axes: string, ofRows: AxisSum, ofCols: AxisSum) => Slip} */
      const slip = (axes, ofRows, ofCols) =>
        slipOf(words.replace("@", axes), (rows, cols) => ofRows(rows, cols) + ofCols(cols, rows));
      // The first two slips are not applied to both axes at once: leaving out both just answers 0,
      // and exchanging the axes gives the right answer.
      const both = at < 2 ? [] : [slip("rows and columns", way, way)];
      return [...both, slip("rows", way, rightly), slip("columns", rightly, way)];
    }),
  ),
  oneAbs((lines) => gapsOf(rising(lines))),
  oneAbs((lines) => runningSums(surplusesOf(lines))),
  {
    words: "a function that does not `return` its result",
    fits: (_rows, _cols, answer) => ["None", "undefined", "null"].includes(answer),
  },
];

/** The slips that fit every answer so far. */
export class Suspects {
  slips = SLIPS;
  answers = 0;
  hasSeenWrong = false;

  /** @type {(board: Board, answer: string) => void} */
  see = (board, answer) => {
    const [rows, cols] = AXES.map((axis) => board.rooks.map((rook) => rook[axis]));
    this.answers += 1;
    this.hasSeenWrong ||= Number(answer) !== fewestMoves(board);
    this.slips = this.slips.filter(({ fits }) => fits(rows, cols, answer));
  };

  hint() {
    const slip = this.hasSeenWrong ? this.slips.at(0) : undefined;
    return slip && `All ${this.answers} answers seen fit ${slip.words}.`;
  }
}
