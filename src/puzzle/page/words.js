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
 * Says in whole sentences how many rooks cross a border, and why. On a board with spare lines another
 * plan may be as short, so the sentences say "will" instead of "must".
 * @type {(border: Border, replay: Replay) => string}
 */
export function borderWords({ axis, line, rooks, surplus }, replay) {
  const name = LINE_NAMES[axis];
  const lines = line === 0 ? `The first ${name} holds` : `The first ${figure(line + 1)} ${name}s hold`;
  const held = `${lines} ${counted(rooks, "rook")}`;
  if (surplus === 0) return `${held}, which is just the right number.`;
  const [end, move] = hasSpareLines(replay) ? ["in one shortest plan will", "will"] : ["must", "must"];
  const them = line === 0 ? "it" : "them";
  const way = `${DIRECTIONS[axis][Number(surplus > 0)]} ${surplus > 0 ? "out of" : "into"} ${them}`;
  const crossing = `${counted(Math.abs(surplus), "rook")} ${move} move ${way}`;
  return `${held}, but ${end} end with ${figure(rooks - surplus)}. That means ${crossing}.`;
}
