// Reports the result of running a learner's code. Whatever the code printed or returned is inserted
// as text, never as HTML.

/** @import { Outcome, Verdict } from "./judge.js" */
import { addElement, part, say } from "../dom.js";
import { listOf } from "../model/lists.js";
import { axisMoves, fewestMoves } from "../model/puzzle.js";
import { counted, figure } from "../words.js";
import { MOST_ROOKS, SEEDED_CASES } from "./cases.js";
import { TIMEOUT_SECONDS } from "./runner.js";

const FAULT_WORDS = {
  unloadable: "Your code fails before any board",
  wrong: "Wrong answer",
  crash: "A crash",
  hang: `A hang: it was stopped after ${TIMEOUT_SECONDS} seconds`,
  slow: `Too slow: it was stopped after ${TIMEOUT_SECONDS} seconds`,
  state: "It keeps state between calls",
};

const STATE_HINT =
  "This board passes when it comes first. Look for a global or class variable, or a cache, that is never reset.";

/** @type {[RegExp, string][]} */
const GLOSSES = [
  [/ReferenceError: .*minMoves/, "`minMoves` must be a function, outside any class."],
  [/SyntaxError: (Unexpected token '\)'|expected expression, got '\)')/, "A closing bracket may be missing."],
];

/** @type {(text: string, length: number) => string} */
const cut = (text, length) => (text.length > length ? `${text.slice(0, length)}…` : text);

/** @param {number} milliseconds */
const timeWords = (milliseconds) =>
  milliseconds < 0.01 ? "under 0.01 ms" : `${figure(Number(milliseconds.toPrecision(2)))} ms`;

/** @param {Record<string, string | false | undefined>} facts Facts with no text are left out. */
export function showFacts(facts) {
  const list = part("facts");
  list.replaceChildren();
  for (const [name, text] of Object.entries(facts).filter(([, text]) => text)) {
    addElement(list, "dt", name);
    addElement(list, "dd", String(text)).dataset.fact = name.toLowerCase();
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

/** @type {(outcome: Outcome, hint?: string) => void} */
function showOutcome({ board, fault, answer, printed }, hint) {
  const rows = axisMoves(board, 0);
  const cols = axisMoves(board, 1);
  const hasBoard = fault !== "unloadable";
  showFacts({
    Board: hasBoard && cut(listOf(board), 200),
    Expected: hasBoard && String(fewestMoves(board)),
    Split: fault === "wrong" && `${figure(rows)} for rows + ${figure(cols)} for columns`,
    Actual: answer !== undefined && cut(answer, 60),
    Hint: fault === "state" ? STATE_HINT : (hint ?? GLOSSES.find(([piece]) => piece.test(printed.join()))?.[1]),
    Printed: printed.join("\n").replaceAll("pasted.py", "solution.py"),
  });
}

/** @param {Outcome} outcome */
export function reportRun(outcome) {
  showOutcome(outcome);
  if (outcome.fault) say(`${FAULT_WORDS[outcome.fault]}.`, "bad");
  else say("Right on this board. Submit tries many more.", "good");
}

/** @param {Verdict} verdict */
export function reportVerdict({ total, passed, failing, hint, took = 0 }) {
  if (!failing?.fault) {
    showFacts({ Time: `${timeWords(took)} for ${MOST_ROOKS} rooks, in this browser` });
    const which = `all ${total - SEEDED_CASES} up to 3×3, and ${SEEDED_CASES} of up to ${MOST_ROOKS} rooks`;
    say(`Passed ${total} boards: ${which}.`, "good");
    return;
  }
  showOutcome(failing, hint);
  const rooks = counted(failing.board.rooks.length, "rook");
  const size = failing.fault === "slow" ? `This board has ${rooks}` : `The smallest failing board found has ${rooks}`;
  const more = ` It was right on ${figure(passed)} of ${total} boards before that. ${size}, and is now the page's board.`;
  say(`${FAULT_WORDS[failing.fault]}.${failing.fault === "unloadable" ? "" : more}`, "bad");
}
