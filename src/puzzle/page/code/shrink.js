// Looks for a smaller board that fails in the same way, by the steps of `stress/shrink.rs`.

/** @import { Board } from "../model/puzzle.js" */
/** @import { Outcome } from "./judge.js" */
import { AXES } from "../model/puzzle.js";
import { randomBoard, squareBoard } from "../model/shapes.js";
import { CASE_SHAPES, everyOrder, everySet } from "./cases.js";

/**
 * Shrinking stops at this many rooks, because every board with fewer is tried first, in every
 * order.
 */
const FEWEST = 3;
const MAX_SWEPT_ROOKS = 64;

/** @type {(count: number, from: number, to: number) => Board[]} */
const uniformBoards = (count, from, to) =>
  Array.from({ length: to - from }, (_, seed) => randomBoard(count, "uniform", from + seed));

/**
 * Builds the board without `count` rooks from index `start`, and without the same number of empty
 * rows and of empty columns. The first empty lines are removed if `fromStart` is set, and otherwise
 * the last.
 * @type {(board: Board, start: number, count: number, fromStart: boolean) => Board}
 */
function without({ rooks }, start, count, fromStart) {
  const kept = rooks.toSpliced(start, count);
  const [rows, cols] = AXES.map((axis) => {
    const used = new Set(kept.map((rook) => rook[axis]));
    const empty = [...rooks.keys()].filter((line) => !used.has(line));
    const gone = fromStart ? empty.slice(0, count) : empty.slice(-count);
    return kept.map((rook) => rook[axis] - gone.filter((line) => line < rook[axis]).length);
  });
  return squareBoard(rows.map((row, rook) => [row, cols[rook]]));
}

export class Shrinker {
  runsLeft = 0;
  deadline = 0;

  /**
   * @param {Outcome} failing
   * @param {(board: Board) => Promise<Outcome>} test
   */
  constructor(failing, test) {
    this.best = failing;
    this.test = test;
  }

  async smallest() {
    this.allow(600, 12);
    await this.tryEach([...everyOrder(1), ...everyOrder(2)]);
    for (const count of [3, 4, 5]) await this.tryEach(uniformBoards(count, 0, 30));
    await this.bisectEachShape();
    await this.removeRooks();

    // Look for smaller failing boards that removing rooks cannot reach.
    this.allow(3000, 3);
    const isSwept = () => this.count > FEWEST + 1 && this.count <= MAX_SWEPT_ROOKS;
    while (isSwept() && (await this.tryEach(uniformBoards(this.count - 1, 30, 300)))) await this.removeRooks();
    if (this.count > FEWEST) await this.tryEach(everyOrder(3));
    if (this.count > FEWEST + 1) await this.tryEach(everySet(4));
    const { rooks } = this.best.board;
    const sorted = rooks.toSorted((a, b) => a[0] - b[0] || a[1] - b[1]);
    if (String(sorted) !== String(rooks)) await this.accepts(squareBoard(sorted));
    return this.best;
  }

  /** @type {(runs: number, seconds: number) => void} */
  allow = (runs, seconds) => {
    this.runsLeft = runs;
    this.deadline = performance.now() + 1000 * seconds;
  };

  get count() {
    return this.best.board.rooks.length;
  }

  get hasEffort() {
    return this.runsLeft > 0 && performance.now() < this.deadline;
  }

  get goesOn() {
    return this.hasEffort && this.count > FEWEST;
  }

  /**
   * Tests `board`, and makes it the best board if it fails with the same kind of fault. Returns
   * whether it did.
   */
  async accepts(/** @type {Board} */ board) {
    this.runsLeft -= 1;
    const outcome = await this.test(board);
    if (outcome.fault === this.best.fault) this.best = outcome;
    return this.best === outcome;
  }

  /**
   * Tries `boards` for as long as they have fewer rooks than the best board. Returns whether a
   * smaller failing board was found.
   */
  async tryEach(/** @type {Board[]} */ boards) {
    const before = this.count;
    for (const board of boards) if (this.hasEffort && board.rooks.length < this.count) await this.accepts(board);
    return this.count < before;
  }

  async bisectEachShape() {
    for (const shape of CASE_SHAPES) {
      let passes = FEWEST - 1;
      let count = this.count - 1;
      for (; this.goesOn && passes < count; count = (passes + this.count) >> 1) {
        if (!(await this.accepts(randomBoard(count, shape, 0)))) passes = count;
      }
    }
  }

  /** Tries removing half of the rooks at a time, then a quarter, and so on down to single rooks. */
  async removeRooks() {
    for (let chunk = this.count >> 1; chunk > 0 && this.goesOn; ) {
      const before = this.count;
      for (let start = 0; start + chunk <= this.count && chunk < this.count && this.goesOn; ) {
        const [low, high] = [false, true].map((fromStart) => without(this.best.board, start, chunk, fromStart));
        if (!((await this.accepts(low)) || (await this.accepts(high)))) start += chunk;
      }
      if (this.count === before) chunk >>= 1;
    }
  }
}
