// Fits the board and its margins into the stage, and scrolls it when it is zoomed.

/** @import { Point } from "../model/puzzle.js" */
import { isOn, part } from "../dom.js";
import { clamp } from "../model/puzzle.js";

/**
 * @typedef {object} Layout Lengths in pixels.
 * @property {number} cell
 * @property {number} near The depth of the top and left margins, which hold the lines' numbers.
 * @property {number} far The depth of the bottom and right margins, which hold each line's count of rooks.
 */

/**
 * The least width of a cell, in pixels, that each feature needs. Narrower cells get something
 * plainer instead.
 */
export const PIXELS_FOR = { numberedRooks: 34, fingers: 30, numberedLines: 17, drawnRooks: 14, squares: 3 };

const LARGEST_CELL = 128;
const ZOOMED_CELL = 36;

/**
 * With `roomy`, the far margins are deep enough for shadows and surpluses.
 * @type {(size: Point, roomy: boolean) => Layout}
 */
export function layOut([rows, cols], roomy) {
  const stage = part("stage");
  const height = stage.offsetHeight;
  const width = stage.offsetWidth;
  const near = Math.min(height, width) < 400 ? 22 : 30;
  const far = roomy ? Math.round(clamp(Math.min(height, width) / 5, 60, 120)) : near + 4;
  const fitted = clamp(Math.min((height - near - far) / rows, (width - near - far) / cols), 0.01, LARGEST_CELL);
  part("zoom").hidden = fitted >= PIXELS_FOR.fingers;
  const isZoomed = isOn("zoom") && fitted < PIXELS_FOR.fingers;
  const cell = isZoomed ? ZOOMED_CELL : fitted;
  stage.classList.toggle("zoomed", isZoomed);
  part("frame").style.gridTemplate = [rows, cols].map((lines) => `${near}px ${lines * cell}px ${far}px`).join("/");
  return { cell, near, far };
}

/**
 * Scrolls the zoomed board just enough to keep `spot` away from the edges of the view, or to centre
 * it if `centred` is set. The page around the board never scrolls.
 * @type {(spot: Point, layout: Layout, centred: boolean) => void}
 */
export function keepInSight([row, col], { cell, near, far }, centred) {
  const stage = part("stage");
  if (!stage.classList.contains("zoomed")) return;
  /** @type {(line: number, scrolled: number, length: number) => number} */
  const scroll = (line, scrolled, length) => {
    const middle = (line + 0.5) * cell;
    const seen = length - near - far;
    const room = centred ? seen / 2 : Math.min(seen / 2, 1.5 * cell);
    return clamp(scrolled, middle + room - seen, middle - room);
  };
  stage.scrollTo(scroll(col, stage.scrollLeft, stage.clientWidth), scroll(row, stage.scrollTop, stage.clientHeight));
}

/**
 * How many lines lie from one numbered line to the next.
 * @type {(cell: number) => number}
 */
export const strideFor = (cell) =>
  cell >= PIXELS_FOR.numberedLines ? 1 : ([5, 10, 20, 50, 100, 200].find((lines) => lines * cell >= 40) ?? 500);
