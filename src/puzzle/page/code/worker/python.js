// Runs a learner's Python in the worker, with Pyodide.

/** @import { Language } from "../worker.js" */

/** The names that LeetCode has for Python and Pyodide lacks, under the error that each one causes. */
const PYTHON_LIBRARIES = new Map([
  ["NameError", ["sortedcontainers", "SortedList", "SortedDict", "SortedSet"]],
  ["ModuleNotFoundError", ["sortedcontainers", "numpy"]],
]);

/** @type {(files: Record<string, ArrayBuffer>, preambleText: string, print: (text: string) => void) => Promise<Language>} */
export async function python(files, preambleText, print) {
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
      if (!(error instanceof PythonError)) {
        // Python itself has failed. The usual cause is that the browser's stack ran out before
        // Python's own limit on recursion was reached.
        const hasUsedUpStack = /call stack|recursion/i.test(String(error));
        print(hasUsedUpStack ? "RecursionError: maximum recursion depth exceeded" : String(error));
        return { isFatal: true, hasUsedUpStack };
      }
      endLine();
      // A `SystemExit` needs no traceback: `check` has either printed what is wrong already, or
      // passed the message as the exit code.
      if (error.type !== "SystemExit") preamble.show(sys.last_exc, source);
      else if (typeof sys.last_exc.code === "string") print(sys.last_exc.code);
      return { missingLibrary: PYTHON_LIBRARIES.get(error.type)?.find((name) => name === sys.last_exc.name) };
    },
  };
}
