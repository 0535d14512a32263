// Reports the result of running a learner's code. Whatever the code printed or returned is inserted
// as text, never as HTML.

/** @import { FaultKind, Outcome, Verdict } from "./judge.js" */
import { addElement, part, say } from "../dom.js";
import { listOf } from "../model/lists.js";
import { AXES, axisMoves, fewestMoves } from "../model/puzzle.js";
import { counted, figure } from "../words.js";
import { MOST_ROOKS } from "./cases.js";
import { TIMEOUT_SECONDS } from "./runner.js";

const FAULT_WORDS = {
  unloadable: "Your code could not start, so no board was tried.",
  wrong: "Wrong answer.",
  crash: "Your code stopped with an error.",
  hang: `Your code did not finish within ${TIMEOUT_SECONDS} seconds.`,
  slow: `Your code is too slow: it did not finish within ${TIMEOUT_SECONDS} seconds.`,
  state: "Your code keeps something from one board to the next.",
};

const FACT_LABELS = {
  board: "Board",
  expected: "Right answer",
  split: "Made up of",
  actual: "Your answer",
  hint: "Hint",
  printed: "Printed",
  time: "Time",
};

/** @type {Partial<Record<FaultKind, string>>} */
const FAULT_HINTS = {
  hang: "Look for a loop that never ends.",
  state: "Look for a global variable, a class variable or a cache that is never reset.",
};

const COMPARATOR_HINT = "The function given to `sort` must return a number, such as `a - b`, not true or false.";

const LOADING_HINT = "All that is outside your function runs first, so take out any tests of your own.";

/**
 * Hints for errors whose own words say little to a beginner. Each pattern has the words of Python
 * and of each browser.
 * @type {[RegExp, string][]}
 */
const ERROR_HINTS = [
  [/^ReferenceError: .*minMoves/m, "Your code needs a function called `minMoves`, outside any class."],
  [
    /^SyntaxError: unmatched/m,
    "There is one closing bracket too many. It is on the marked line, or an earlier one closes too soon.",
  ],
  [
    /^SyntaxError: (Unexpected end of|.*got end of script|missing [)\]}] |.*was never closed)/m,
    "A closing bracket may be missing.",
  ],
  [
    /^(RecursionError|RangeError: Maximum call stack|InternalError: too much recursion)/m,
    "A function keeps calling itself. Check that it has a case in which it stops, and that it gets there.",
  ],
];

/** @type {(text: string, length: number) => string} */
const cut = (text, length) => (text.length > length ? `${text.slice(0, length)}…` : text);

/** @param {number} milliseconds */
const timeWords = (milliseconds) =>
  milliseconds < 0.01 ? "under 0.01 ms" : `${figure(Number(milliseconds.toPrecision(2)))} ms`;

/** @param {{[fact in keyof FACT_LABELS]?: string | false}} facts Facts with no text are left out. */
export function showFacts(facts) {
  const list = part("facts");
  list.replaceChildren();
  for (const [fact, text] of Object.entries(facts).filter(([, text]) => text)) {
    addElement(list, "dt", Reflect.get(FACT_LABELS, fact));
    addElement(list, "dd", String(text)).dataset.fact = fact;
  }
}

/**
 * The line of the learner's code that crashed, if it is known. For Python it is read from the
 * traceback, where the last mention of the learner's file is the deepest call.
 */
export function errorLine(/** @type {Outcome} */ { hasCrashed, line, printed }) {
  const traced = [...printed.join("\n").matchAll(/pasted\.py"?, line (\d+)/g)].at(-1)?.[1];
  return (hasCrashed && (line || Number(traced))) || undefined;
}

/** The hint that follows from one call alone, with no guess at a slip. */
function hintFor(/** @type {Outcome} */ { fault, hasCrashed, hasTimedOut, hasBooleanComparator, printed }) {
  if (fault === "unloadable" && hasTimedOut) return LOADING_HINT;
  const errorHint = hasCrashed && ERROR_HINTS.find(([pattern]) => pattern.test(printed.join("\n")))?.[1];
  return (fault && FAULT_HINTS[fault]) || errorHint || (hasBooleanComparator && COMPARATOR_HINT);
}

/** @type {(outcome: Outcome, slipHint?: string) => void} */
function showOutcome(outcome, slipHint) {
  const { board, fault, answer, printed } = outcome;
  const [vertical, horizontal] = AXES.map((axis) => counted(axisMoves(board, axis), "move"));
  const hasBoard = fault !== "unloadable";
  showFacts({
    board: hasBoard && cut(listOf(board), 200),
    expected: hasBoard && String(fewestMoves(board)),
    split: fault === "wrong" && `${vertical} up or down, and ${horizontal} left or right`,
    actual: answer !== undefined && cut(answer, 60),
    hint: hintFor(outcome) || slipHint,
    printed: printed.join("\n").replaceAll("pasted.py", "solution.py"),
  });
}

/** @param {Outcome} outcome */
export function reportRun(outcome) {
  showOutcome(outcome);
  if (outcome.fault) say(FAULT_WORDS[outcome.fault], "bad");
  else say("Right answer on this board. Press Submit to test your code on many more.", "good");
}

/** @param {Verdict} verdict */
export function reportVerdict({ total, passed, failing, hint, took = 0 }) {
  if (!failing?.fault) {
    showFacts({ time: `${timeWords(took)} for ${MOST_ROOKS} rooks, in this browser` });
    say(`Accepted. Your code gave the right answer on all ${figure(total)} test boards.`, "good");
    return;
  }
  showOutcome(failing, hint);
  const sentences = [FAULT_WORDS[failing.fault]];
  if (failing.fault !== "unloadable") sentences.push(failingBoardWords(failing));
  if (passed > 0)
    sentences.push(`Your code passed ${figure(passed)} of the ${figure(total)} test boards before it failed.`);
  say(sentences.join(" "), "bad");
}

/** Says how the board in the report was chosen. */
function failingBoardWords(/** @type {Outcome} */ { fault, board }) {
  const rooks = counted(board.rooks.length, "rook");
  if (fault === "state")
    return `The board below, which has ${rooks}, passes when it comes first, but fails after other boards.`;
  if (fault === "hang" || fault === "slow") return `That was on the board below, which has ${rooks}.`;
  return `The smallest failing board that was found is listed below, and has ${rooks}.`;
}
