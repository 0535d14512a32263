// How the page names things.

/** @import { Border, Point, Slide } from "./model/puzzle.js" */
/** @import { Replay } from "./model/replay.js" */
import { axisOf, hasSpareLines } from "./model/puzzle.js";

export const LINE_NAMES = ["row", "column"];

const DIRECTIONS = [
  ["up", "down"],
  ["left", "right"],
];

/** @type {(count: number) => string} */
export const figure = (count) => count.toLocaleString("en");

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${figure(count)} ${noun}${count === 1 ? "" : "s"}`;

/** @type {(surplus: number) => string} */
export const signed = (surplus) => `${["−", "", "+"][Math.sign(surplus) + 1]}${Math.abs(surplus)}`;

/** @type {(cell: Point, base: number) => string} */
export const cellName = ([row, col], base) => `(${row + base},\u00a0${col + base})`;

/** @type {(slide: Slide) => string} */
export function directionName(slide) {
  const axis = axisOf(slide);
  return DIRECTIONS[axis][Number(slide.to[axis] > slide.from[axis])];
}

/** @type {(slide: Slide, base: number) => string} */
export function slideWords(slide, base) {
  const [from, to] = [slide.from, slide.to].map((cell) => cellName(cell, base));
  return `Rook ${slide.rook + base} goes ${directionName(slide)}, from ${from} to ${to}.`;
}

/**
 * Says how many rooks cross a border, and why. On a board with spare lines another plan may be as
 * short, so the sentence says "will" instead of "must".
 * @type {(border: Border, replay: Replay) => string}
 */
export function borderWords({ axis, line, rooks, surplus }, replay) {
  const name = LINE_NAMES[axis];
  const { base } = replay;
  const lines = line === 0 ? `${name} ${base} holds` : `${name}s ${base} to ${line + base} hold`;
  const [end, cross] = hasSpareLines(replay) ? ["in one shortest plan will", "will"] : ["must", "must"];
  const crossing = `${Math.abs(surplus)} ${cross} cross the border, going ${DIRECTIONS[axis][Number(surplus > 0)]}`;
  const outcome = surplus === 0 ? "none has to cross the border" : crossing;
  return `${lines} ${counted(rooks, "rook")} and ${end} end with ${rooks - surplus}, so ${outcome}`;
}
