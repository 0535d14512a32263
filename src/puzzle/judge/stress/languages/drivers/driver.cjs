// Calls the solution in the file that it is given, on each board that comes.

const { appendFileSync } = require("node:fs");
const { createInterface } = require("node:readline");
const { pathToFileURL } = require("node:url");
const { inspect } = require("node:util");

const MARK = "\n@nrooks@";

/** LeetCode has lodash as `_`, which is no part of Node.js. */
function lodash() {
  try {
    return require("lodash");
  } catch {
    throw new Error("lodash is missing");
  }
}

/** @param {string} file */
async function serve(file) {
  /** @param {unknown} value */
  const set = (value) => Object.defineProperty(globalThis, "_", { value, writable: true });
  Object.defineProperty(globalThis, "_", { get: lodash, set, configurable: true });
  // The function is private to its file, as LeetCode's editor has it.
  appendFileSync(file, "\n;globalThis.nrooksSolution = minMoves;\n");
  await import(pathToFileURL(file).href);
  const solve = Reflect.get(globalThis, "nrooksSolution");

  process.stdout.write(`${MARK}\n`);
  for await (const line of createInterface({ input: process.stdin })) {
    const [count, ...lines] = line.split(" ").map(Number);
    const rooks = Array.from({ length: count }, (_, rook) => lines.slice(2 * rook, 2 * rook + 2));
    const started = process.hrtime.bigint();
    const answer = solve(rooks);
    const took = process.hrtime.bigint() - started;
    process.stdout.write(`${MARK} ${took} ${inspect(answer, { breakLength: Infinity })}\n`);
  }
}

serve(process.argv[2]).catch((error) => {
  const lines = inspect(error).split("\n");
  console.error(lines.filter((line) => !/^ +at .*(driver\.cjs|node:)/.test(line)).join("\n"));
  process.exit(1);
});
