// Owns the worker in which a learner's code runs, and stops the worker when the code takes too
// long.

/** @import { Point } from "../model/puzzle.js" */
/** @import { PyodideFiles } from "./pyodide.js" */
import { byId } from "../dom.js";
import { CannotRun } from "./pyodide.js";

export const TIMEOUT_SECONDS = 5;

/**
 * @typedef {{rooks: Point[], expected: string}} Question A board, and its right answer.
 *
 * @typedef {object} Reply
 * @property {number} passed How many boards of the batch were passed before the one that this reply is for.
 * @property {string[]} printed
 * @property {string} [answer]
 * @property {number} [took] In milliseconds.
 * @property {boolean} [hasCrashed]
 * @property {boolean} [hasTimedOut]
 * @property {boolean} [hasUsedUpStack] Whether a recursion in Python was too deep for the browser.
 * @property {boolean} [hasBooleanComparator] Whether a function given to `sort` returned true or false.
 * @property {string} [missingLibrary] A name that the code needs, which only LeetCode has.
 * @property {number} [line] The line of the learner's code where the error happened.
 */

export class Runner {
  /** @type {{worker: Worker, port: MessagePort} | undefined} */
  running;

  /** @param {PyodideFiles} [files] Python's files. Without them, the runner runs JavaScript. */
  constructor(files) {
    this.files = files;
  }

  /**
   * Runs `code` afresh, with nothing kept from before.
   * @type {(code: string, signal: AbortSignal) => Promise<Reply>}
   */
  load = async (code, signal) => {
    if (!this.running) await this.start(signal);
    return this.ask({ code }, signal, TIMEOUT_SECONDS);
  };

  /**
   * Calls the code on the first board, and on more of them while it is right and quick. The reply
   * is for the last board that was tried.
   * @type {(questions: Question[], signal: AbortSignal) => Promise<Reply>}
   */
  call = (questions, signal) => this.ask({ questions }, signal, TIMEOUT_SECONDS);

  /** @param {AbortSignal} signal */
  async start(signal) {
    const [script, preamble] = ["worker", "preamble"].map((id) => byId(id, HTMLScriptElement).text);
    const worker = new Worker(`data:text/javascript,${encodeURIComponent(script)}`, { type: "module" });
    const { port1, port2 } = new MessageChannel();
    worker.postMessage(null, [port2]);
    this.running = { worker, port: port1 };
    const { hasCrashed, hasTimedOut, printed } = await this.ask(
      { files: this.files, preamble },
      signal,
      this.files ? 120 : 15,
    );
    if (!hasCrashed && !hasTimedOut) return;
    this.stop();
    throw new CannotRun(`This browser could not start the code's worker. ${printed.join(" ")}`);
  }

  stop() {
    this.running?.worker.terminate();
    this.running?.port.close();
    this.running = undefined;
  }

  /** @type {(question: object, signal: AbortSignal, seconds: number) => Promise<Reply>} */
  ask = (question, signal, seconds) =>
    new Promise((resolve, reject) => {
      signal.throwIfAborted();
      const port = this.running?.port;
      /** @type {string[]} */
      const printed = [];
      let passed = 0;
      const startTimer = () => setTimeout(() => finish({ hasTimedOut: true, isFatal: true }), 1000 * seconds);
      let timer = startTimer();
      const startNextBoard = () => {
        passed += 1;
        printed.length = 0;
        clearTimeout(timer);
        timer = startTimer();
      };
      const abort = () => finish({ isFatal: true });
      /** @param {Partial<Reply> & {isFatal?: boolean, tail?: string[]}} reply */
      const finish = ({ isFatal, tail = [], ...reply }) => {
        clearTimeout(timer);
        signal.removeEventListener("abort", abort);
        if (isFatal) this.stop();
        if (signal.aborted) reject(signal.reason);
        else resolve({ ...reply, passed, printed: [...printed, ...tail] });
      };
      signal.addEventListener("abort", abort);
      if (!port) return;
      port.onmessage = ({ data }) => {
        if ("printed" in data) printed.push(data.printed);
        else if ("hasPassed" in data) startNextBoard();
        else finish(data);
      };
      port.postMessage(question);
    });
}
