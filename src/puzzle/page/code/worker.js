// The worker that runs a learner's code. It is started from a `data:` address, so it has no origin
// and cannot reach the page's storage.
//
// The page sends a port, and then sends requests on that port. The first request starts the worker,
// with Python's files or, for JavaScript, with none. Each later request loads some code, or calls
// the code on a batch of boards. Every request gets one reply. Two kinds of message are sent ahead
// of it, so that the page has them even if the code then hangs: the first lines that the code
// prints, and a message for each board of a batch that is passed.

/** @import { Question, Reply } from "./runner.js" */
import { javascript } from "./worker/javascript.js";
import { Printer } from "./worker/printer.js";
import { python } from "./worker/python.js";

/**
 * @typedef {(rooks: number[][]) => Partial<Reply>} Call
 * @typedef {object} Language
 * @property {(code: string) => Call} load
 * @property {() => boolean} [isSpoiled] Whether earlier code has left changes that `load` cannot undo.
 * @property {(error: any) => Partial<Reply> & {isFatal?: boolean}} describe Prints an error, and says what it means.
 */

/**
 * A batch is cut short after this long, so that the page can show its progress and notice code that
 * slows down.
 */
const BATCH_MILLISECONDS = 100;

self.onmessage = ({ ports: [port] }) => {
  self.onmessage = null;
  // The learner's code may not post messages, because a flood of them would hold up the page.
  self.postMessage = () => {};
  const printer = new Printer((line) => port.postMessage({ printed: line }));
  /** @type {Language | undefined} */
  let language;
  /** @type {Call} */
  let call;

  /**
   * Calls the code on each board until it gives a wrong answer or the batch ends. Returns the reply
   * for the last board that was tried.
   */
  function callOnEach(/** @type {Question[]} */ questions) {
    const end = performance.now() + BATCH_MILLISECONDS;
    for (const [index, { rooks, expected }] of questions.entries()) {
      const reply = call(rooks);
      if (reply.answer !== expected || index === questions.length - 1 || performance.now() > end) return reply;
      printer.finish();
      port.postMessage({ hasPassed: true });
    }
    return {};
  }

  port.onmessage = async ({ data }) => {
    let reply = {};
    try {
      if (!language)
        language = data.files ? await python(data.files, data.preamble, printer.print) : javascript(printer.print);
      else if (data.questions) reply = callOnEach(data.questions);
      else if (language.isSpoiled?.()) reply = { isSpoiled: true, isFatal: true };
      else call = language.load(data.code);
    } catch (error) {
      reply = { hasCrashed: true, ...(language ? language.describe(error) : printer.print(String(error))) };
    }
    port.postMessage({ ...reply, tail: printer.finish() });
  };
};
