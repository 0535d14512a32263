// The worker that runs a learner's code. It is started from a `data:` address, so it has no origin
// and cannot reach the page's storage.
//
// The page sends a port, and then sends requests on that port. The first request starts the worker,
// with Python's files or, for JavaScript, with none. Each later request loads some code, or calls
// the code on a board. Every request gets one reply. The first lines that the code prints are sent
// ahead of the reply, as they are printed.

const MOST_LINES = 40;
const LINE_LENGTH = 200;

/**
 * @typedef {(rooks: number[][]) => {answer: string, took: number}} Call `took` is in milliseconds.
 * @typedef {{load: (code: string) => Call, describe: (error: any) => {line?: number, isFatal?: boolean, hasBroken?: boolean}}} Language
 */

/** @type {MessagePort} */
let port;
/**
 * The last lines that were printed. They are kept because an error message comes last.
 * @type {string[]}
 */
let tail = [];
/** How many lines were printed in all during the current request. */
let printed = 0;

/** @param {string} text */
function print(text) {
  for (const whole of text.split("\n", 10_000)) {
    const line = whole.length > LINE_LENGTH ? `${whole.slice(0, LINE_LENGTH)}…` : whole;
    printed += 1;
    if (printed <= MOST_LINES / 2) port.postMessage({ printed: line });
    else if (tail.push(line) > MOST_LINES / 2) tail.shift();
  }
}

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

/** @returns {Language} */
function javascript() {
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
  const globals = new Set(Reflect.ownKeys(self));
  return {
    load(code) {
      for (const name of Reflect.ownKeys(self)) if (!globals.has(name)) Reflect.deleteProperty(self, name);
      // Remove `export`, which is valid only in a module, since the code runs inside a function
      // here.
      const body = code.replace(/^export\s+(default\s+)?(\{.*\})?/gm, "");
      // biome-ignore lint/security/noGlobalEval: running the learner's code is what this file is for
      const solve = globalThis.eval(
        `((module) => {${body}\n;return minMoves})({ exports: {} })\n//# sourceURL=solution.js`,
      );
      return (rooks) => {
        const started = performance.now();
        const answer = solve(rooks);
        return { took: performance.now() - started, answer: shown(answer) };
      };
    },
    describe(error) {
      print(shown(error));
      if (!(error instanceof Error)) return {};
      const traced = error.stack?.match(/solution\.js:(\d+)/)?.[1] ?? Reflect.get(error, "line");
      if (!traced && error instanceof SyntaxError) reportError(error);
      return { line: Number(traced ?? (error instanceof SyntaxError ? reportedLine : 0)) };
    },
  };
}

/** @type {(files: Record<string, ArrayBuffer>, preambleText: string) => Promise<Language>} */
async function python(files, preambleText) {
  // When the learner's recursion is too deep, Pyodide would log a request to report the error to
  // its maintainers.
  console.error = () => {};
  const moduleOf = async (/** @type {string} */ name) =>
    import(`data:text/javascript,${encodeURIComponent(new TextDecoder().decode(files[name]))}`);
  self.fetch = async (address) => {
    const file = files[String(address).split("/").at(-1) ?? ""];
    return new Response(file, { status: file ? 200 : 404, headers: { "content-type": "application/wasm" } });
  };
  const pyodide = await (await moduleOf("pyodide.mjs")).loadPyodide({
    // Pyodide needs a valid URL here, but no request goes out, because `fetch` is replaced above.
    indexURL: "https://pyodide.invalid/",
    createPyodideModule: (await moduleOf("pyodide.asm.mjs")).default,
    stdout: print,
    stderr: print,
    stdin: () => null,
  });
  // Use the pure Python `functools`. With the C version, a recursion through `@cache` would use up
  // the browser's stack within 500 calls.
  pyodide.runPython("import sys; sys.modules['_functools'] = None; del sys.modules['functools']");
  pyodide.FS.writeFile("preamble.py", preambleText);
  const [preamble, sys, linecache] = ["preamble", "sys", "linecache"].map((name) => pyodide.pyimport(name));
  const endLine = pyodide.runPython(
    "import os; lambda: [(stream.flush(), os.fsync(stream)) for stream in (os.sys.stdout, os.sys.stderr)] and None",
  );
  // Look this class up in advance, because Pyodide cannot be used at all after a fatal error.
  const { PythonError } = pyodide.ffi;
  let source = "";
  return {
    load(code) {
      source = code;
      pyodide.FS.writeFile(preamble.FILE, code);
      linecache.clearcache();
      preamble.check(code);
      const call = preamble.function_in(code);
      return (rooks) => {
        const reply = call([rooks.length, ...rooks.flat()].join(" "));
        endLine();
        return { took: Number.parseInt(reply, 10) / 1e6, answer: reply.slice(reply.indexOf(" ") + 1) };
      };
    },
    describe(error) {
      if (!(error instanceof PythonError)) return { isFatal: true, hasBroken: true };
      endLine();
      // A `SystemExit` needs no traceback: `check` has either printed what is wrong already, or
      // passed the message as the exit code.
      if (error.type !== "SystemExit") preamble.show(sys.last_exc, source);
      else if (typeof sys.last_exc.code === "string") print(sys.last_exc.code);
      return {};
    },
  };
}

self.onmessage = ({ ports }) => {
  port = ports[0];
  self.onmessage = null;
  // The learner's code may not post messages, because a flood of them would hold up the page.
  self.postMessage = () => {};
  /** @type {Language | undefined} */
  let language;
  /** @type {Call} */
  let call;
  port.onmessage = async ({ data }) => {
    tail = [];
    printed = 0;
    let reply = {};
    try {
      if (!language) language = data.files ? await python(data.files, data.preamble) : javascript();
      else if (data.rooks) reply = call(data.rooks);
      else call = language.load(data.code);
    } catch (error) {
      reply = { hasCrashed: true, ...(language ? language.describe(error) : print(String(error))) };
    }
    const leftOut = printed - MOST_LINES;
    port.postMessage({ ...reply, tail: leftOut > 0 ? [`… ${leftOut} more`, ...tail] : tail });
  };
};

export {};
