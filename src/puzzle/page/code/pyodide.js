// Fetches Pyodide, which is Python for browsers. The page keeps the fetched files, because a worker
// loses everything when it is stopped.

import { sum } from "../model/puzzle.js";

/** @type {[name: string, bytes: number, sha256: string][]} */
export const PYODIDE_FILES = [
  ["pyodide.mjs", 17758, "G7jMFPlAWqp81OAMEu3QqFOd6cwCZhjW7lqWY/Nn3HA="],
  ["pyodide.asm.mjs", 1250259, "IlFLi+aYDiigLIsdY4fOjf5mb8Tt+NVHz/Xc4p/02XI="],
  ["pyodide.asm.wasm", 9597892, "4U1JzsqbSg4nTqkY86iY3i04gLblVzps/hoiZ+zHAyk="],
  ["python_stdlib.zip", 2545550, "K9M5ShRb+75bvJ2darkTaru5hsb+9sFCs6KWIieqXCg="],
  ["pyodide-lock.json", 119077, "XcL8EZEIvBSMdFfchudnW1yH4cr9QgucNMHq73s2wBA="],
];

export const PYODIDE_BYTES = sum(PYODIDE_FILES.map(([, bytes]) => bytes));

/**
 * Thrown when the page cannot run the learner's code, which then gets no verdict. The message is
 * meant to be shown to the user.
 */
export class CannotRun extends Error {}

/**
 * @typedef {Record<string, ArrayBuffer>} PyodideFiles Each file's bytes, by its name. They are not
 *   blobs, because in WebKit a worker with no origin cannot read a blob.
 */

/** @type {(folder: string, signal: AbortSignal, onProgress: (bytes: number) => void) => Promise<PyodideFiles>} */
export async function fetchPyodide(folder, signal, onProgress) {
  let bytes = 0;
  /** @type {(file: (typeof PYODIDE_FILES)[number]) => Promise<[string, ArrayBuffer]>} */
  async function fetchOne([name, , hash]) {
    const { ok, body } = await fetch(folder + name, { signal });
    if (!ok || !body) throw new TypeError(name);
    const reader = body.getReader();
    const chunks = [];
    for (let read = await reader.read(); !read.done; read = await reader.read()) {
      chunks.push(read.value);
      bytes += read.value.length;
      onProgress(bytes);
    }
    const file = await new Blob(chunks).arrayBuffer();
    // The hash is checked here because the browser's own integrity check would report no progress.
    // A page served over plain HTTP cannot compute hashes, so it skips the check.
    const digest = await crypto.subtle?.digest("SHA-256", file);
    if (digest && btoa(String.fromCharCode(...new Uint8Array(digest))) !== hash) {
      throw new CannotRun(`${name} did not arrive as it was published, so it is not run.`);
    }
    return [name, file];
  }
  try {
    return Object.fromEntries(await Promise.all(PYODIDE_FILES.map(fetchOne)));
  } catch (error) {
    if (!(error instanceof TypeError)) throw error;
    throw new CannotRun(
      `Python could not be fetched from ${new URL(folder).host}. Check your network, and try again. JavaScript needs none.`,
    );
  }
}
