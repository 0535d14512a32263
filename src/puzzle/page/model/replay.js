// A board with a plan, which is what the page shows.

/** @import { Board, Point, Slide } from "./puzzle.js" */
import { fewestMoves, movesOf, played, slidesTo, targetsOf, towards } from "./puzzle.js";

/**
 * @typedef {{from: Point, at: Point}} Mark A move, and the spot to point out.
 * @typedef {Slide & {index: number}} Wasted A wasted move of one cell. `index` counts the moves before it.
 *
 * @typedef {object} Judged
 * @property {string} title
 * @property {number} base
 * @property {number} minimum
 * @property {boolean} ours
 * @property {boolean} minimal
 * @property {boolean} peaceful Whether the plan is legal, and ends on a peaceful board.
 * @property {boolean} illegal Whether an illegal move follows the slides.
 * @property {string} verdict
 * @property {Mark | null} mark
 *
 * @typedef {Board & Judged & {slides: Slide[]}} Replay
 * @typedef {Board & Judged & {slides: [number, Point][], outline: string}} Data
 *   What `nrooks` embeds in the page. Each slide is a rook and the cell where it stops. `outline`
 *   is the SVG path of a rook, in a square of side 100.
 */

export const MAX_MARKED_MOVES = 1000;

/** @type {(data: Data) => Replay} */
export function replayFrom(data) {
  const rooks = [...data.rooks];
  const slides = data.slides.map(([rook, to]) => {
    const from = rooks[rook];
    rooks[rook] = to;
    return { rook, from, to };
  });
  return { ...data, slides };
}

/** @type {(board: Board) => Replay} */
export function replayOf({ size, rooks }) {
  const slides = slidesTo(rooks, targetsOf({ size, rooks }));
  const judged = { ours: true, minimal: true, peaceful: true, illegal: false, verdict: "", mark: null };
  return { title: "Your own board", base: 0, size, rooks, slides, minimum: movesOf(slides), ...judged };
}

/**
 * Finds the moves that do not bring the goal one move nearer, up to `MAX_MARKED_MOVES` of them. No
 * move gains more than one. So a stretch of the plan that gains as much as its length has no wasted
 * move, and the search skips it.
 * @type {(replay: Replay) => Wasted[]}
 */
export function wastedMoves(replay) {
  /** @type {Wasted[]} */
  const found = [];
  /** @type {(board: Board, slides: Slide[], index: number) => void} */
  function search(board, slides, index) {
    const moves = movesOf(slides);
    if (found.length === MAX_MARKED_MOVES || fewestMoves(board) - fewestMoves(played(board, slides)) === moves) return;
    if (moves === 1) {
      found.push({ ...slides[0], index });
      return;
    }
    const [first, second] = halves(slides);
    search(board, first, index);
    search(played(board, first), second, index + movesOf(first));
  }
  search(replay, replay.slides, 0);
  return found;
}

/** @type {(slides: Slide[]) => Slide[][]} */
function halves(slides) {
  if (slides.length > 1) return [slides.slice(0, slides.length >> 1), slides.slice(slides.length >> 1)];
  const [{ rook, from, to }] = slides;
  const middle = towards(from, to, movesOf(slides) >> 1);
  return [[{ rook, from, to: middle }], [{ rook, from: middle, to }]];
}
