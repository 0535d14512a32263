// Tries a learner's code on boards, as `stress/trial.rs` does.

/** @import { Board } from "../model/puzzle.js" */
/** @import { Reply, Runner } from "./runner.js" */
import { fewestMoves } from "../model/puzzle.js";
import { randomBoard } from "../model/shapes.js";
import { MOST_ROOKS, probes, seededCases, smallCases } from "./cases.js";
import { CannotRun } from "./pyodide.js";
import { TIMEOUT_SECONDS } from "./runner.js";
import { Shrinker } from "./shrink.js";
import { Suspects } from "./slips.js";

/**
 * @typedef {"unloadable" | "wrong" | "crash" | "hang" | "slow" | "state"} FaultKind
 * @typedef {Reply & {board: Board, fault?: FaultKind}} Outcome
 *
 * @typedef {object} Verdict
 * @property {number} total How many test boards there are.
 * @property {number} passed How many of them were passed before the first failure.
 * @property {Outcome} [failing]
 * @property {string} [hint] The slip that explains the wrong answers.
 * @property {number} [took] The milliseconds that right code takes on the largest boards.
 */

/** The most boards that are sent to the worker at once. Waiting for each answer in turn would take seconds. */
const BATCH_BOARDS = 400;

/**
 * Code that has been tested for this long counts as slow. Otherwise a brute-force solution would
 * crawl through thousands of small boards before it timed out.
 */
const PATIENCE_MILLISECONDS = 5000;

/** How often freshly loaded code must pass a board before kept state is blamed. An answer may vary by chance. */
const FRESH_TRIES = 8;

/**
 * On a board of up to this many rooks, only an endless recursion uses up the browser's stack. On a
 * larger one, a right solution may do so too.
 */
const SHALLOW_ROOKS = 10;

/** Throws if the code failed only for the lack of something that LeetCode has. */
function checkCouldRun(/** @type {Outcome} */ { board, missingLibrary, hasUsedUpStack }) {
  if (missingLibrary) {
    throw new CannotRun(
      `LeetCode has ${missingLibrary}, but this page does not, so it cannot judge your code. Try to do without it.`,
    );
  }
  if (hasUsedUpStack && board.rooks.length > SHALLOW_ROOKS) {
    throw new CannotRun(
      `On a board of ${board.rooks.length} rooks, your recursion went deeper than Python can go in a browser. ` +
        "LeetCode allows more, so this page cannot tell whether your code is right. Try a loop instead.",
    );
  }
}

/** @type {(reply: Reply, board: Board) => FaultKind | undefined} */
function faultOf({ hasTimedOut, hasCrashed, answer }, board) {
  if (hasTimedOut) return "hang";
  if (hasCrashed) return "crash";
  return answer === String(fewestMoves(board)) ? undefined : "wrong";
}

/** The share of the time limit that a call took. */
const shareOfLimit = (/** @type {Reply} */ { took = 0 }) => took / (1000 * TIMEOUT_SECONDS);

export class Judge {
  suspects = new Suspects();
  /** Whether the code is loaded, and has passed a board since. */
  isUsed = false;

  /**
   * @param {Runner} runner
   * @param {string} code
   * @param {AbortSignal} signal
   */
  constructor(runner, code, signal) {
    this.runner = runner;
    this.code = code;
    this.signal = signal;
  }

  /**
   * Calls the code on the first of `boards`, and on more of them while it is right and quick.
   * Returns the outcome of the last call. After a failure, the code is loaded afresh.
   * @type {(boards: Board[]) => Promise<Outcome>}
   */
  call = async (boards) => {
    const loaded = this.isUsed ? undefined : await this.runner.load(this.code, this.signal);
    /** @type {Outcome} */
    let outcome;
    if (loaded?.hasCrashed || loaded?.hasTimedOut) {
      outcome = { ...loaded, board: boards[0], fault: "unloadable" };
    } else {
      const questions = boards.map((board) => ({ rooks: board.rooks, expected: String(fewestMoves(board)) }));
      const reply = await this.runner.call(questions, this.signal);
      const board = boards[reply.passed];
      const printed = [...(loaded?.printed ?? []), ...reply.printed];
      outcome = { ...reply, printed, board, fault: faultOf(reply, board) };
    }
    this.isUsed = !outcome.fault;
    checkCouldRun(outcome);
    return outcome;
  };

  /** @type {(board: Board) => Promise<Outcome>} */
  test = (board) => this.testBatch([board]);

  /**
   * Tests the code on as many of `boards` as `call` gets through, and returns the outcome of the
   * last one.
   * @type {(boards: Board[]) => Promise<Outcome>}
   */
  testBatch = async (boards) => {
    const wasUsed = this.isUsed;
    const last = await this.call(boards);
    const { passed } = last;
    for (const board of boards.slice(0, passed)) this.suspects.see(board, String(fewestMoves(board)));
    const outcome = last.fault && (wasUsed || passed > 0) ? await this.confirm(last) : last;
    if (outcome.answer !== undefined && outcome.fault !== "state") this.suspects.see(outcome.board, outcome.answer);
    return { ...outcome, passed };
  };

  /**
   * Tries the board of a `failure` again. The board is to blame only if freshly loaded code also
   * fails there. Otherwise the cause is state that was kept from earlier calls.
   * @type {(failure: Outcome) => Promise<Outcome>}
   */
  confirm = async (failure) => {
    for (let tries = 0; tries < FRESH_TRIES; tries++) {
      this.isUsed = false;
      const fresh = await this.call([failure.board]);
      if (fresh.fault) return fresh;
      // Code that needs much of the time limit even when fresh is slow, whether or not it keeps state.
      if (failure.fault === "hang" && shareOfLimit(fresh) > 1 / 4) return failure;
    }
    return { ...failure, fault: "state" };
  };

  /** @type {(onProgress: (doing: string, share?: number) => void) => Promise<Verdict>} */
  submit = async (onProgress) => {
    const boards = [...smallCases(), ...seededCases()];
    const total = boards.length;
    const patienceEnds = performance.now() + PATIENCE_MILLISECONDS;
    let isSlow = false;
    for (let passed = 0; passed < total; ) {
      onProgress("Testing your code", passed / total);
      let outcome = await this.testBatch(boards.slice(passed, passed + BATCH_BOARDS));
      passed += outcome.passed + (outcome.fault ? 0 : 1);
      // Once the code slows down, try the hardest board straight away. If that board fails, the
      // user need not wait through all the sizes before it.
      const dragsOn = shareOfLimit(outcome) > 1 / 20 || performance.now() > patienceEnds;
      if (!isSlow && !outcome.fault && outcome.board.rooks.length > 3 && dragsOn) {
        isSlow = true;
        outcome = await this.test(boards[total - 1]);
      }
      if (!outcome.fault) continue;
      if (outcome.fault === "hang" && isSlow) outcome.fault = "slow";
      onProgress("Looking for the smallest board on which your code fails");
      return { total, passed, ...(await this.investigate(outcome)) };
    }
    onProgress("Timing your code");
    return { total, passed: total, ...(await this.time()) };
  };

  /**
   * Shrinks a wrong answer or a crash, and looks for the slip behind a wrong answer. A hang is not
   * shrunk: each try would cost a new worker, and the boards were tried from the smallest up
   * anyway.
   */
  async investigate(/** @type {Outcome} */ first) {
    if (first.fault !== "wrong" && first.fault !== "crash") return { failing: first };
    const failing = await new Shrinker(first, this.test).smallest();
    if (failing.fault === "crash") return { failing };
    // The answers on a few small boards fit many slips, so run the code on the probe boards too.
    for (const probe of probes()) {
      if (this.suspects.slips.length === 0 || (await this.test(probe)).answer === undefined) return { failing };
    }
    return { failing, hint: this.suspects.hint() };
  }

  /**
   * Times the code on the largest boards. A browser's clock is coarse, so the result is the mean of
   * many calls.
   */
  async time() {
    let calls = 0;
    let took = 0;
    for (const end = performance.now() + 200; calls === 0 || performance.now() < end; calls++) {
      const outcome = await this.test(randomBoard(MOST_ROOKS, calls % 2 === 0 ? "corner" : "uniform", calls));
      if (outcome.fault) return this.investigate(outcome);
      took += outcome.took ?? 0;
    }
    return { took: took / calls };
  }
}
