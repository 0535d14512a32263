// Runs a learner's JavaScript in the worker.

/** @import { Language } from "../worker.js" */
import { watchBuiltIns } from "./builtins.js";
import { sortAsLeetCodeDoes } from "./sort.js";
import { checkSyntax } from "./syntax.js";

/** The names that LeetCode defines for JavaScript, and a browser does not. */
const JAVASCRIPT_LIBRARIES = [
  "_",
  "require",
  "Queue",
  "Deque",
  "PriorityQueue",
  "MinPriorityQueue",
  "MaxPriorityQueue",
];

/** Matches each browser's words for a name that is not defined. */
const UNDEFINED_NAME = /^\S+(?= is not defined)|(?<=find variable: )\S+/;

/** @param {unknown} value */
function shown(value) {
  if (typeof value === "string") return `'${value}'`;
  if (typeof value === "bigint") return `${value}n`;
  if (value instanceof Map || value instanceof Set) return `${value.constructor.name} ${JSON.stringify([...value])}`;
  try {
    return typeof value === "object" && !(value instanceof Error) ? JSON.stringify(value) : String(value);
  } catch {
    return String(value);
  }
}

/** @type {(print: (text: string) => void) => Language} */
export function javascript(print) {
  const log = (/** @type {unknown[]} */ ...values) =>
    print(values.map((value) => (typeof value === "string" ? value : shown(value))).join(" "));
  for (const name of Object.keys(console)) Reflect.set(console, name, log);
  /**
   * The line of the last uncaught error. A syntax error tells its line only if it is reported as
   * uncaught.
   */
  let reportedLine = 0;
  self.addEventListener("error", (event) => {
    event.preventDefault();
    reportedLine = event.lineno;
  });
  let hasBooleanComparator = false;
  sortAsLeetCodeDoes(() => {
    hasBooleanComparator = true;
  });
  const globals = new Set(Reflect.ownKeys(self));
  return {
    isSpoiled: watchBuiltIns(),
    load(code) {
      for (const name of Reflect.ownKeys(self)) if (!globals.has(name)) Reflect.deleteProperty(self, name);
      hasBooleanComparator = false;
      // The code runs inside a function here, where neither `#!` nor `export` is valid.
      const body = code.replace(/^#!.*/, "").replace(/^export\s+(default\s+)?(\{.*\})?/gm, "");
      checkSyntax(body);
      // biome-ignore lint/security/noGlobalEval: running the learner's code is what this file is for
      const solve = globalThis.eval(
        `((module) => {${body}\n;return minMoves})({ exports: {} })\n//# sourceURL=solution.js`,
      );
      return (rooks) => {
        const started = performance.now();
        const answer = solve(rooks);
        return { took: performance.now() - started, answer: shown(answer), hasBooleanComparator };
      };
    },
    describe(error) {
      print(shown(error));
      if (!(error instanceof Error)) return {};
      const traced = error.stack?.match(/solution\.js:(\d+)/)?.[1] ?? Reflect.get(error, "line");
      if (!traced && error instanceof SyntaxError) reportError(error);
      const undefinedName = error instanceof ReferenceError && error.message.match(UNDEFINED_NAME)?.[0];
      return {
        line: Number(traced ?? (error instanceof SyntaxError ? reportedLine : 0)),
        missingLibrary: JAVASCRIPT_LIBRARIES.find((name) => name === undefinedName),
        hasBooleanComparator,
      };
    },
  };
}
