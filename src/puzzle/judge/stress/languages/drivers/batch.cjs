// Runs the program that it is given on each file in `boards`, as `stress/batch.rs` describes.
//
// A worker thread starts almost as slowly as a process. So each run is a new call of the program's
// code in this thread, and the global variables that it made are deleted afterwards.

const { closeSync, createReadStream, existsSync, openSync, readFileSync } = require("node:fs");
const { isBuiltin } = require("node:module");
const { compileFunction } = require("node:vm");

const program = compileFunction(readFileSync(process.argv[2], "utf8"), ["require", "module", "exports"]);
const ourGlobals = new Set(Reflect.ownKeys(globalThis));
const exit = process.exit.bind(process);
const write = process.stdout.write.bind(process.stdout);

/** Thrown to unwind a run that calls `process.exit`. */
const EXITED = Symbol("exited");

/** Whether `EXITED` was thrown and has not reached us. If it never does, the program caught it. */
let isExiting = false;

/** @param {string} board */
function useAsInput(board) {
  // A newly opened file gets the lowest free descriptor, which is 0.
  closeSync(0);
  openSync(board, "r");
  const value = createReadStream(board, { fd: 0, autoClose: false });
  // A program may close its input, but the descriptor is ours.
  value.destroy = () => value;
  Object.defineProperty(process, "stdin", { value, configurable: true });
}

/** @param {string} board */
function run(board) {
  useAsInput(board);
  process.stdout.write = write;
  process.exit = (status) => {
    if (status) exit(1);
    isExiting = true;
    // A callback that is still waiting will run, but what it prints must not count.
    process.stdout.write = () => true;
    throw EXITED;
  };
  const module = { exports: {} };
  // A module of the learner's own would keep its state from run to run.
  const requireBuiltin = (/** @type {string} */ name) => (isBuiltin(name) ? require(name) : exit(1));
  program(Object.assign(requireBuiltin, { main: module }), module, module.exports);
}

let number = 0;

// Node.js says `beforeExit` when nothing is left to do, which is where a real run would end.
process.on("beforeExit", () => {
  if (process.exitCode || isExiting) exit(1);
  if (number > 0) write("@nrooks@\n");
  for (const name of Reflect.ownKeys(globalThis)) {
    if (!ourGlobals.has(name)) Reflect.deleteProperty(globalThis, name);
  }
  number += 1;
  if (existsSync(`boards/${number}`)) setImmediate(run, `boards/${number}`);
  else exit(0);
});

process.on("uncaughtException", (thrown) => {
  if (thrown !== EXITED) exit(1);
  isExiting = false;
});
