// Owns the worker in which a learner's code runs, and stops the worker when the code takes too
// long.

/** @import { Point } from "../model/puzzle.js" */
/** @import { PyodideFiles } from "./pyodide.js" */
import { byId } from "../dom.js";
import { CannotRun } from "./pyodide.js";
import { Sandbox } from "./sandbox.js";

export const TIMEOUT_SECONDS = 5;

const OUT_OF_MEMORY =
  "Your code crashed before it gave an answer, probably because it used too much memory. Look for a very large list or string.";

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
 * @property {boolean} [isSpoiled] Whether the worker refused to load code, because of what earlier code left.
 * @property {string} [missingLibrary] A name that the code needs, which only LeetCode has.
 * @property {number} [line] The line of the learner's code where the error happened.
 */

export class Runner {
  /** @type {Sandbox | undefined} */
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
    const reply = await this.ask({ code }, signal, TIMEOUT_SECONDS);
    // A spoiled worker has been stopped, so this starts a new one.
    return reply.isSpoiled ? this.load(code, signal) : reply;
  };

  /**
   * Calls the code on the first board, and on more of them while it is right and quick. The reply
   * is for the last board that was tried.
   * @type {(questions: Question[], signal: AbortSignal) => Promise<Reply>}
   */
  call = (questions, signal) => this.ask({ questions }, signal, TIMEOUT_SECONDS);

  /** @param {AbortSignal} signal */
  async start(signal) {
    const preamble = byId("preamble", HTMLScriptElement).text;
    this.running = new Sandbox();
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
    this.running?.close();
    this.running = undefined;
  }

  /** @type {(question: object, signal: AbortSignal, seconds: number) => Promise<Reply>} */
  ask = async (question, signal, seconds) => {
    signal.throwIfAborted();
    const sandbox = this.running;
    if (!sandbox) throw new Error("The worker was not started");
    const { isFatal, ...reply } = await replyTo(question, sandbox.port, signal, seconds);
    const hasDied = reply.hasTimedOut && !(await sandbox.isAlive());
    if (isFatal) this.stop();
    signal.throwIfAborted();
    if (hasDied) throw new CannotRun(OUT_OF_MEMORY);
    return reply;
  };
}

/**
 * Sends a question to the worker, and waits until it replies, the time is up, or `signal` aborts.
 * After a reply that `isFatal`, the worker is of no further use.
 * @type {(question: object, port: MessagePort, signal: AbortSignal, seconds: number) => Promise<Reply & {isFatal?: boolean}>}
 */
const replyTo = (question, port, signal, seconds) =>
  new Promise((resolve) => {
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
    const finish = ({ tail = [], ...reply }) => {
      clearTimeout(timer);
      signal.removeEventListener("abort", abort);
      port.onmessage = null;
      resolve({ ...reply, passed, printed: [...printed, ...tail] });
    };
    signal.addEventListener("abort", abort);
    port.onmessage = ({ data }) => {
      if ("printed" in data) printed.push(data.printed);
      else if ("hasPassed" in data) startNextBoard();
      else finish(data);
    };
    port.postMessage(question);
  });
