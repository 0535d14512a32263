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
 * @typedef {{total: number, passed: number, failing?: Outcome, hint?: string, took?: number}} Verdict
 */

const MISSING_LIBRARY = /\b(sortedcontainers|Sorted(List|Dict|Set)|numpy|_|(Min|Max)?PriorityQueue|Queue|Deque)\b/;

/** @param {Reply} reply */
function checkCouldRun({ hasCrashed, hasBroken, printed }) {
  if (hasBroken)
    throw new CannotRun(
      "Python in a browser has a small stack, and your recursion used it up. That is no verdict: LeetCode's is larger.",
    );
  const cause = printed.findLast((line) => /^(Name|Reference|ModuleNotFound)Error/.test(line));
  const name = hasCrashed && cause?.match(MISSING_LIBRARY)?.[0];
  if (name) throw new CannotRun(`LeetCode has ${name}, but this page has only the language's own library.`);
}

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
   * Calls the code once on `board`. After a failure, the code is loaded afresh for the next call.
   * @type {(board: Board) => Promise<Outcome>}
   */
  callOnce = async (board) => {
    const loaded = this.isUsed ? undefined : await this.runner.load(this.code, this.signal);
    const isUnloadable = loaded?.hasCrashed || loaded?.hasTimedOut;
    const reply = isUnloadable ? loaded : await this.runner.call(board.rooks, this.signal);
    checkCouldRun(reply);
    /** @type {[FaultKind, unknown][]} */
    const faults = [
      ["unloadable", isUnloadable],
      ["hang", reply.hasTimedOut],
      ["crash", reply.hasCrashed],
      ["wrong", reply.answer !== String(fewestMoves(board))],
    ];
    const fault = faults.find(([, holds]) => holds)?.[0];
    this.isUsed = !fault;
    const printed = isUnloadable ? reply.printed : [...(loaded?.printed ?? []), ...reply.printed];
    return { ...reply, printed, board, fault };
  };

  /**
   * Tests the code on `board`. A wrong answer or a crash is blamed on the board only if freshly
   * loaded code also fails there. Otherwise it is reported as state kept between calls.
   * @type {(board: Board) => Promise<Outcome>}
   */
  test = async (board) => {
    const wasUsed = this.isUsed;
    let outcome = await this.callOnce(board);
    if (wasUsed && outcome.fault && outcome.fault !== "hang") {
      const fresh = await this.freshFailure(board);
      if (!fresh) return { ...outcome, fault: "state" };
      outcome = fresh;
    }
    if (outcome.answer !== undefined) this.suspects.see(board, outcome.answer);
    return outcome;
  };

  /**
   * Returns a failure of freshly loaded code on `board`, if there is one. It tries several times,
   * so that an answer that varies by chance is not blamed on kept state.
   */
  async freshFailure(/** @type {Board} */ board) {
    for (let tries = 0; tries < 8; tries++) {
      this.isUsed = false;
      const outcome = await this.callOnce(board);
      if (outcome.fault) return outcome;
    }
    return undefined;
  }

  /** @type {(onProgress: (doing: string, share?: number) => void) => Promise<Verdict>} */
  submit = async (onProgress) => {
    const boards = [...smallCases(), ...seededCases()];
    const total = boards.length;
    let isSlow = false;
    for (const [passed, board] of boards.entries()) {
      onProgress("Testing", passed / total);
      let outcome = await this.test(board);
      // Once the code slows down, try the hardest board straight away. If that board fails, the
      // user need not wait through all the sizes before it.
      if (!isSlow && !outcome.fault && board.rooks.length > 3 && (outcome.took ?? 0) > 50 * TIMEOUT_SECONDS) {
        isSlow = true;
        outcome = await this.test(boards[total - 1]);
      }
      if (!outcome.fault) continue;
      if (outcome.fault === "hang" && isSlow) outcome.fault = "slow";
      onProgress("Looking for the smallest board that fails");
      return { total, passed, ...(await this.investigate(outcome)) };
    }
    onProgress("Timing");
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
    for (const end = performance.now() + 400; calls === 0 || performance.now() < end; calls++) {
      const outcome = await this.test(randomBoard(MOST_ROOKS, calls % 2 === 0 ? "corner" : "uniform", calls));
      if (outcome.fault) return this.investigate(outcome);
      took += outcome.took ?? 0;
    }
    return { took: took / calls };
  }
}
