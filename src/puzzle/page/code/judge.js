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
   * Code that fails is loaded afresh.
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
   * A failure counts against the board only if it also shows when the code is fresh.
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

  /** It tries several times, lest an answer that varies by chance be taken for state. */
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
      // If it will be too slow, there is no need to sit through all the sizes before that.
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

  /** A hang is not shrunk: each try would cost a new worker, and the boards came from the smallest up. */
  async investigate(/** @type {Outcome} */ first) {
    if (first.fault !== "wrong" && first.fault !== "crash") return { failing: first };
    const failing = await new Shrinker(first, this.test).smallest();
    if (failing.fault === "crash") return { failing };
    // A few small boards fit many slips, so each must also hold on the probes.
    for (const probe of probes()) {
      if (this.suspects.slips.length === 0 || (await this.test(probe)).answer === undefined) return { failing };
    }
    return { failing, hint: this.suspects.hint() };
  }

  /** A browser's clock is coarse, so this is the mean of many calls. */
  async time() {
    let [calls, took] = [0, 0];
    for (const end = performance.now() + 400; calls === 0 || performance.now() < end; calls++) {
      const outcome = await this.test(randomBoard(MOST_ROOKS, calls % 2 === 0 ? "corner" : "uniform", calls));
      if (outcome.fault) return this.investigate(outcome);
      took += outcome.took ?? 0;
    }
    return { took: took / calls };
  }
}
