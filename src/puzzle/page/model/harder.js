// Finds the board that comes next in Practice.

/** @import { Board } from "./puzzle.js" */
import { MAX_SIDE } from "./lists.js";
import { fewestMoves } from "./puzzle.js";
import { randomBoard } from "./shapes.js";

/** Scattered rooks are the most varied to solve, but a corner takes the most moves. */
const SHAPES_TO_TRY = [...Array(8).fill("cluster"), "corner"];

/**
 * A board with more rooks than `board` that also takes more moves, if the page can show one. It is
 * always the same board, so a learner who asks again finds the moves that they made on it.
 * @type {(board: Board) => Board | undefined}
 */
export function harderBoard(board) {
  const moves = fewestMoves(board);
  for (let count = board.rooks.length + 1; count <= MAX_SIDE; count++) {
    for (const [attempt, shape] of SHAPES_TO_TRY.entries()) {
      const candidate = randomBoard(count, shape, moves + attempt);
      if (fewestMoves(candidate) > moves) return candidate;
    }
  }
  return undefined;
}
