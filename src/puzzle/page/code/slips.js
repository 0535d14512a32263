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
 * Each entry is a slip's description, and then one function for each way of making that slip. The
 * description follows the words "a solution that", and its `@` stands for the name of the axes.
 * @type {[string, ...AxisSum[]][]}
 */
const AXIS_SLIPS = [
  ["leaves out the @", () => 0],
  ["reads the other axis in place of the @", (_, others) => rightly(others, [])],
  ["forgets to sort the @", asOrdered],
  ["sorts the @ from the largest down", (lines) => asOrdered(rising(lines).reverse())],
  [
    "sorts only once, so that the @ stay in the other axis's order",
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
    "sorts the @ as text, so that 10 comes before 2, as JavaScript's `sort()` does",
    (lines) => asOrdered(lines.toSorted()),
    (lines) => asOrdered(lines.toSorted((a, b) => (`${a + 1}` < `${b + 1}` ? -1 : Number(a !== b)))),
  ],
  ["drops repeats among the @, as a set does", (lines) => asOrdered(rising([...new Set(lines)]))],
  [
    "counts the target @ from 1, though the board counts from 0",
    (lines) => asOrdered(rising(lines).map((line) => line - 1)),
  ],
  ["counts the @ from 1, but their targets from 0", (lines) => asOrdered(rising(lines).map((line) => line + 1))],
  [
    "forgets `abs` for the @, so that moves in opposite directions cancel",
    ...eitherSign((sign) => (lines) => sign * sum(gapsOf(lines))),
  ],
  ["takes `abs` of the whole sum for the @, and not of each term", (lines) => Math.abs(sum(gapsOf(lines)))],
  [
    "counts the moves between @ in only one direction",
    ...eitherSign((sign) => (lines) => sum(gapsOf(rising(lines)).map((gap) => Math.max(0, sign * gap)))),
  ],
  [
    "counts the extra or missing rooks in the @, but not how far they must move",
    (lines) => sumOfSizes(surplusesOf(lines)),
    (lines) => sumOfSizes(surplusesOf(lines)) / 2,
  ],
  [
    "stops its running sum over the @ at zero, though rooks move in both directions",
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
    "forgets the one rook that stays in each of the @",
    (lines) => sum(runningSums(surplusesOf(lines).map((surplus) => surplus + 1))),
  ],
  [
    "sends each extra rook to the nearest of the empty @, which another rook may need more",
    ...eitherSign((tie) => (lines) => toNearestEmpty(rising(lines), tie)),
    ...eitherSign((tie) => (lines) => toNearestEmpty(lines, tie)),
  ],
];

/** @typedef {{words: string, fits: (rows: number[], cols: number[], answer: string) => boolean}} Slip */

const isInteger = (/** @type {string} */ answer) => /^-?\d+$/.test(answer);

/** @type {(words: string, count: (rows: number[], cols: number[]) => number) => Slip} */
const slipOf = (words, count) => ({
  words,
  fits: (rows, cols, answer) => isInteger(answer) && Number(answer) === count(rows, cols),
});

/** @type {(terms: (lines: number[]) => number[]) => Slip} */
const oneAbs = (terms) =>
  slipOf("takes one `abs` over both axes, so that a move down cancels a move left", (rows, cols) => {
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
    words: "does not `return` its result",
    fits: (_rows, _cols, answer) => ["None", "undefined", "null"].includes(answer),
  },
  {
    words: "gives a float, such as 3.0, where the answer must be an integer",
    fits: (rows, cols, answer) =>
      isInteger(answer)
        ? Number(answer) === rightly(rows, cols) + rightly(cols, rows)
        : Number.isFinite(Number(answer)),
  },
];

/** The slips that fit every answer so far. */
export class Suspects {
  slips = SLIPS;
  hasSeenWrong = false;

  /** @type {(board: Board, answer: string) => void} */
  see = (board, answer) => {
    const [rows, cols] = AXES.map((axis) => board.rooks.map((rook) => rook[axis]));
    this.hasSeenWrong ||= answer !== String(fewestMoves(board));
    this.slips = this.slips.filter(({ fits }) => fits(rows, cols, answer));
  };

  hint() {
    const slip = this.hasSeenWrong ? this.slips.at(0) : undefined;
    return slip && `Your answers match a solution that ${slip.words}.`;
  }
}
