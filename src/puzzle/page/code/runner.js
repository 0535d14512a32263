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
 * @typedef {object} Reply
 * @property {string[]} printed
 * @property {string} [answer]
 * @property {number} [took] In milliseconds.
 * @property {boolean} [hasCrashed]
 * @property {boolean} [hasTimedOut]
 * @property {boolean} [hasBroken] Whether the Python interpreter itself failed.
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
    return this.ask({ code }, signal, TIMEOUT_SECONDS);
  };

  /** @type {(rooks: Point[], signal: AbortSignal) => Promise<Reply>} */
  call = (rooks, signal) => this.ask({ rooks }, signal, TIMEOUT_SECONDS);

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
    const timer = setTimeout(() => finish({ hasTimedOut: true, isFatal: true }), 1000 * seconds);
    const abort = () => finish({ isFatal: true });
    /** @param {Partial<Reply> & {isFatal?: boolean, tail?: string[]}} reply */
    const finish = ({ tail = [], ...reply }) => {
      clearTimeout(timer);
      signal.removeEventListener("abort", abort);
      resolve({ ...reply, printed: [...printed, ...tail] });
    };
    signal.addEventListener("abort", abort);
    port.onmessage = ({ data }) => ("printed" in data ? printed.push(data.printed) : finish(data));
    port.postMessage(question);
  });
