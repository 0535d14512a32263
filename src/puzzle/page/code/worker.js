// Runs a learner's code. It is started from a `data:` address, so it has no origin, and no way to the page's storage.
//
// The page sends a port, and then asks on it: first to start, with Python's files or none, and after that to
// load some code or to call it on a board. Each gets one reply, and before that the first lines that were printed.

const [MOST_LINES, LINE_LENGTH] = [40, 200];

/**
 * @typedef {(rooks: number[][]) => {answer: string, took: number}} Call `took` is in milliseconds.
 * @typedef {{load: (code: string) => Call, describe: (error: any) => {line?: number, isFatal?: boolean, hasBroken?: boolean}}} Language
 */

/** @type {MessagePort} */
let port;
/** The last lines that were printed, for an error comes last, and how many there were in all. */
let [tail, printed] = [/** @type {string[]} */ ([]), 0];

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
  /** Only an error that nobody caught tells the line of bad syntax. */
  let reportedLine = 0;
  self.addEventListener("error", (event) => {
    event.preventDefault();
    reportedLine = event.lineno;
  });
  const globals = new Set(Reflect.ownKeys(self));
  return {
    load(code) {
      for (const name of Reflect.ownKeys(self)) if (!globals.has(name)) Reflect.deleteProperty(self, name);
      // What would export the function from a file has nothing to do here.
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
  // Pyodide would ask for a report to its makers when the learner's recursion is too deep.
  console.error = () => {};
  const moduleOf = async (/** @type {string} */ name) =>
    import(`data:text/javascript,${encodeURIComponent(new TextDecoder().decode(files[name]))}`);
  self.fetch = async (address) => {
    const file = files[String(address).split("/").at(-1) ?? ""];
    return new Response(file, { status: file ? 200 : 404, headers: { "content-type": "application/wasm" } });
  };
  const pyodide = await (await moduleOf("pyodide.mjs")).loadPyodide({
    // No address is ever asked, but it must be one.
    indexURL: "https://pyodide.invalid/",
    createPyodideModule: (await moduleOf("pyodide.asm.mjs")).default,
    stdout: print,
    stderr: print,
    stdin: () => null,
  });
  // In C, `@cache` would use up the browser's stack within 500 calls.
  pyodide.runPython("import sys; sys.modules['_functools'] = None; del sys.modules['functools']");
  pyodide.FS.writeFile("preamble.py", preambleText);
  const [preamble, sys, linecache] = ["preamble", "sys", "linecache"].map((name) => pyodide.pyimport(name));
  const endLine = pyodide.runPython(
    "import os; lambda: [(own.flush(), os.fsync(own)) for own in (os.sys.stdout, os.sys.stderr)] and None",
  );
  // After a fatal error, nothing can be asked of Pyodide.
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
      // `check` has said what is wrong by then, or says it as it exits.
      if (error.type !== "SystemExit") preamble.show(sys.last_exc, source);
      else if (typeof sys.last_exc.code === "string") print(sys.last_exc.code);
      return {};
    },
  };
}

self.onmessage = ({ ports }) => {
  [port, self.onmessage] = [ports[0], null];
  // A flood of messages would hold up the page.
  self.postMessage = () => {};
  /** @type {Language | undefined} */
  let language;
  /** @type {Call} */
  let call;
  port.onmessage = async ({ data }) => {
    [tail, printed] = [[], 0];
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
