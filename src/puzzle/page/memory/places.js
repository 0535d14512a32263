// Keeps the board and the mode in the tab's history. There is one rule for Back: each change of the
// board or the mode is a step, and Back takes one step back. It never takes back code or moves,
// which belong to their language and their board.

import { ifAllowed, newestThatFit } from "./store.js";

/**
 * @typedef {string | null} BoardName A board's list of rooks, or null for the board that the page came with.
 *
 * @typedef {object} Place
 * @property {BoardName} board
 * @property {string} mode
 * @property {BoardName[]} earlier The boards that led to this one, the nearest last. They are not in
 *   the address, so they outlast a reload, but a link has none.
 */

/**
 * The fields in the page's address. Mangled links are accepted too: a `?` in place of the `#`,
 * `&amp;` in place of `&`, or a list of rooks without `board=` before it.
 */
export function address() {
  const fields = (/** @type {string} */ text) => [
    ...new URLSearchParams(
      text
        .slice(1)
        .replaceAll("&amp;", "&")
        .replace(/^(?=\[|%5B)/i, "board="),
    ),
  ];
  const queried = fields(location.search).filter(([key]) => key === "board" || key === "mode");
  const hashed = fields(location.hash);
  return new Map([...queried, ...hashed]);
}

/** @type {() => BoardName[]} */
export const keptEarlierBoards = () => history.state?.earlier ?? [];

/** @param {Place} place */
export function addToHistory({ board, mode, earlier }) {
  const fields = new URLSearchParams(board === null ? { mode } : { board, mode });
  const hasBoardInQuery = /\[|%5B/i.test(location.search);
  const url = `${hasBoardInQuery ? "?" : ""}#${fields}`;
  ifAllowed(() => history.pushState({ earlier: newestThatFit(earlier) }, "", url));
}
