// What the learner has done on each board. When the storage is full, the board that was worked on
// longest ago is forgotten.

/** @import { Board } from "../model/puzzle.js" */
import { ifAllowed, keepText, keptText, newestThatFit } from "./store.js";

/**
 * @typedef {[rook: number, row: number, col: number] | "reset"} Turn A rook's slide to a cell, or a reset.
 *
 * @typedef {object} BoardWork
 * @property {Turn[]} turns What was done in Practice, and not undone.
 * @property {number[]} lesson The step and the frame that Why has reached.
 * @property {string} typed The text in Edit's field that has not become a board, or else "".
 */

/** @type {(board: Board) => string} */
const boardKey = ({ size, rooks }) => JSON.stringify({ size, rooks });

/** @type {() => Map<string, BoardWork>} */
const keptBoards = () => new Map(JSON.parse(keptText("boards") ?? "[]"));

/** @type {(board: Board) => BoardWork} */
export const workOn = (board) => keptBoards().get(boardKey(board)) ?? { turns: [], lesson: [0, 0], typed: "" };

/** @type {(board: Board, change: Partial<BoardWork>) => void} */
export function keepWork(board, change) {
  const before = workOn(board);
  const work = { ...before, ...change };
  if (JSON.stringify(work) === JSON.stringify(before)) return;
  const boards = keptBoards();
  boards.delete(boardKey(board));
  keepText("boards", JSON.stringify(newestThatFit([...boards, [boardKey(board), work]])));
}

/**
 * Takes over what the page of nrooks 0.2.0 kept in this tab: for Practice and for Why, one board
 * and a flat list of numbers.
 */
export function adoptReleasedWork() {
  for (const mode of ["practice", "why"]) {
    const stored = ifAllowed(() => sessionStorage.getItem(`nrooks-${mode}`));
    if (!stored) continue;
    const [board, numbers] = JSON.parse(stored);
    const inThrees = Array.from({ length: numbers.length / 3 }, (_, turn) => numbers.slice(3 * turn, 3 * turn + 3));
    keepWork(JSON.parse(board), mode === "why" ? { lesson: numbers } : { turns: inThrees });
    sessionStorage.removeItem(`nrooks-${mode}`);
  }
}
