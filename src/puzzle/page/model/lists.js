// Converts boards to and from the text that is pasted, copied, or kept in the page's address.

/** @import { Board, Point } from "./puzzle.js" */
import { hasSpareLines, isInside } from "./puzzle.js";
import { boardsAndProse, isListLine } from "./statement.js";

/** The longest side that the page shows. `medium.rs` has the same limit. */
export const MAX_SIDE = 1000;

const SIZE = /"size"\s*:\s*\[\s*(\d+)\s*,\s*(\d+)\s*\]/;
/**
 * Matches the start of an assignment, such as `rooks =`. The match may not contain a pair of
 * numbers, or the rooks before a stray `=` would be lost.
 */
const ASSIGNED = /^((?!\b\d+[\s,;]+\d)[^=#])*=/;
/** Matches the number of rooks, such as `n = 3,`, that some statements put before the list. */
const STATED_COUNT = /^[\s`]*n *= *(\d+)[\s,;]*/i;
/**
 * Matches what may surround the list: comments, quotes, the key `"rooks":`, and the name in a call
 * such as `np.array(`.
 */
const AROUND = /(#|\/\/).*|\b(new int\[\]\[\]|[a-z_][\w.]*!?(?=[[(]))|"rooks"\s*:|["'`]/g;
const INNERMOST = /[[({]([^[\](){}]*)[\])}]/g;

/** Thrown for a text that holds no valid board. The message is meant to be shown to the user. */
export class BadBoard extends Error {}

/** @type {(board: Board) => string} */
export const listOf = ({ size, rooks }) => JSON.stringify(hasSpareLines({ size, rooks }) ? { size, rooks } : rooks);

/** @type {(text: string) => string} */
const quoted = (text) => `“${text.length > 24 ? `${text.slice(0, 24)}…` : text}”`;

/**
 * Reads a board from what `listOf` writes, from a list in any kind of brackets, from one pair per
 * line, or from a judge's input. Any of these may stand in a problem statement or a LeetCode panel.
 * `base` says whether the text counted from 0 or from 1.
 * @type {(paste: string) => {board: Board, base: number}}
 */
export function readBoard(paste) {
  const text = onlyBoardIn(paste);
  const stated = text.match(STATED_COUNT)?.[1];
  const sized = text.match(SIZE);
  const list = text.replace(SIZE, "").replace(STATED_COUNT, "").replace(ASSIGNED, "").replace(AROUND, "").trim();
  const { pairs, isJudges } = /[[\](){}]/.test(list) ? bracketed(list) : lined(list);
  const cells = pairs.map(cellOf);
  /** @type {Point} */
  const size = sized ? [Number(sized[1]), Number(sized[2])] : [cells.length, cells.length];
  if (cells.length === 0) throw new BadBoard("it has no rooks");
  if (stated && Number(stated) !== cells.length) {
    throw new BadBoard(`it says that n is ${stated}, but lists ${cells.length}`);
  }
  if (Math.max(...size) > MAX_SIDE) throw new BadBoard(`this page shows boards up to ${MAX_SIDE}×${MAX_SIDE}`);
  if (Math.min(...size) < cells.length) throw new BadBoard(`${cells.length} rooks need as many rows and columns`);

  const lines = cells.flat();
  const base = isJudges || (!sized && !lines.includes(0) && lines.includes(cells.length)) ? 1 : 0;
  /** @type {Board} */
  const board = { size, rooks: cells.map(([row, col]) => [row - base, col - base]) };
  const seen = new Set();
  for (const [rook, cell] of board.rooks.entries()) {
    const name = `(${cells[rook].join(", ")})`;
    if (!isInside(board, cell)) throw new BadBoard(`${name} is off a board of ${size.join("×")}, counted from ${base}`);
    if (seen.has(name)) throw new BadBoard(`two rooks stand on ${name}`);
    seen.add(name);
  }
  return { board, base };
}

/** @param {string} paste */
function onlyBoardIn(paste) {
  const { boards, prose } = boardsAndProse(paste);
  if (boards.length > 1) throw new BadBoard(`it holds ${boards.length} boards, and the page shows one at a time`);
  // A list in the prose may be the board that was meant.
  const other = prose.find(isListLine);
  if (other) throw new BadBoard(`it holds more than one list, so leave out ${quoted(other)} or the other`);
  return boards[0] ?? "";
}

/** @param {string} list */
function bracketed(list) {
  const around = list.replace(INNERMOST, " ");
  if (around.split(/[[({]/).length !== around.split(/[\])}]/).length) {
    throw new BadBoard("its brackets do not match, so it may have been cut short");
  }
  const stray = around.match(/[^\s,;[\](){}]+/);
  if (stray) throw new BadBoard(`${quoted(stray[0])} is not in a pair such as [0,2]`);
  const starts = list.match(/[[({]\s*[[({]\s*-?\d/g) ?? [];
  if (starts.length > 1) throw new BadBoard("it holds more than one list");
  const pairs = [...list.matchAll(INNERMOST)].map(([, pair]) => pair.trim());
  return { pairs: pairs.join() === "" ? [] : pairs, isJudges: false };
}

/** @param {string} list */
function lined(list) {
  const lines = list.replace(/^row\W+col\w*/i, "").match(/\S.*/g) ?? [];
  if (!/^\d+\s*$/.test(lines[0] ?? "")) return { pairs: lines, isJudges: false };
  const [count, ...pairs] = lines;
  if (Number(count) !== pairs.length) {
    throw new BadBoard(`its first line announces ${Number(count)} rooks, but it has ${pairs.length}`);
  }
  return { pairs, isJudges: true };
}

/** @type {(pair: string, index: number) => Point} */
function cellOf(pair, index) {
  const [, row, col] = pair.match(/^(-?\d{1,9})\s*[\s,;]\s*(-?\d{1,9})[\s,]*$/) ?? [];
  if (!col) throw new BadBoard(`entry ${index + 1}, ${quoted(pair)}, is not two whole numbers`);
  return [Number(row), Number(col)];
}
