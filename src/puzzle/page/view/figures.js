// What is drawn on the board besides rooks. One unit of length is one cell, which is `pixels` wide.

/** @import { Axis, Board, Border, Point, Slide } from "../model/puzzle.js" */
/** @import { Mark } from "../model/replay.js" */
import { addShape } from "../dom.js";
import { AXES, distance, lineCounts, onLine, towards } from "../model/puzzle.js";
import { PIXELS_FOR, strideFor } from "./frame.js";
import { lineKind } from "./margins.js";

/** @type {(cell: Point) => string} */
const centre = ([row, col]) => `${col + 0.5},${row + 0.5}`;

/** @type {(size: Point, axis: Axis, at: number) => string} */
const across = ([rows, cols], axis, at) => (axis === 0 ? `M0 ${at}H${cols}` : `M${at} 0V${rows}`);

/** @type {(from: Point, tip: Point, arm: number) => string} */
function arrowhead(from, tip, arm) {
  const [down, right] = AXES.map((axis) => Math.sign(tip[axis] - from[axis]) * arm);
  const [left, other] = [1, -1].map((way) => centre([tip[0] - down + way * right, tip[1] - right + way * down]));
  return `M${left} ${centre(tip)} ${other}`;
}

/**
 * Draws the chequered squares. If cells are so small that squares would blur, draws thin lines at
 * the numbered rows and columns instead.
 * @type {(parent: Element, size: Point, pixels: number) => void}
 */
export function drawSquares(parent, size, pixels) {
  const [rows, cols] = size;
  addShape(parent, "rect", { class: "light-squares", width: cols, height: rows });
  let d = "";
  if (pixels >= PIXELS_FOR.squares) {
    // Fill every other row and every other column. Where two fills cross, they cancel out.
    for (let row = 1; row < rows; row += 2) d += `M0 ${row}H${cols}v1H0z`;
    for (let col = 1; col < cols; col += 2) d += `M${col} 0V${rows}h1V0z`;
    addShape(parent, "path", { class: "dark-squares", d, opacity: pixels < PIXELS_FOR.numberedLines ? 0.4 : 1 });
  } else {
    const stride = strideFor(pixels);
    for (const axis of AXES) for (let line = stride; line < size[axis]; line += stride) d += across(size, axis, line);
    addShape(parent, "path", { class: "rulings", d });
  }
}

/** @type {(parent: Element, board: Board) => void} */
export function drawStripes(parent, board) {
  for (const kind of ["empty", "crowded"]) {
    const stripes = AXES.flatMap((axis) =>
      lineCounts(board, axis).map((count, line) =>
        lineKind(count) === kind ? across(board.size, axis, line + 0.5) : "",
      ),
    );
    const isDense = Math.max(...board.size) > 12;
    addShape(parent, "path", { class: `${kind}-lines${isDense ? " dense" : ""}`, d: stripes.join("") });
  }
}

/** @type {(parent: Element, cell: Point, pixels: number) => void} */
export function drawHighlight(parent, [row, col], pixels) {
  const side = Math.max(1, 10 / pixels);
  const [x, y] = [col, row].map((line) => line + 0.5 - side / 2);
  addShape(parent, "rect", { class: "highlight", x, y, width: side, height: side });
}

/** @type {(parent: Element, rooks: Point[], targets: Point[], pixels: number) => void} */
export function drawTargets(parent, rooks, targets, pixels) {
  const radius = Math.max(0.2, 2 / pixels);
  const arc = `a${radius} ${radius} 0 0 0`;
  const rings = targets.map(
    ([row, col]) => `M${centre([row, col - radius])}${arc} ${2 * radius} 0${arc} ${-2 * radius} 0`,
  );
  addShape(parent, "path", { class: "target-rings", d: rings.join("") });
  if (pixels < PIXELS_FOR.numberedLines) return;
  const paths = targets.map(([row, col], rook) => `M${centre(rooks[rook])}V${row + 0.5}H${col + 0.5}`);
  addShape(parent, "path", { class: "target-paths", d: paths.join("") });
}

/**
 * Draws the lines from a rook to its two shadows, in the right and bottom margins.
 * @type {(parent: Element, size: Point, cell: Point) => void}
 */
export function drawRays(parent, [rows, cols], cell) {
  addShape(parent, "path", { class: "rays", d: `M${centre(cell)}V${rows}M${centre(cell)}H${cols}` });
}

/**
 * Draws each border, with an arrowhead for each rook that must cross it. With `isLastLit`, the part
 * of the board before the last border is shaded.
 * @type {(parent: Element, size: Point, borders: Border[], isLastLit: boolean, pixels: number) => void}
 */
export function drawBorders(parent, size, borders, isLastLit, pixels) {
  for (const [index, { axis, line, surplus }] of borders.entries()) {
    const isLit = isLastLit && index === borders.length - 1;
    const [height, width] = onLine(size, axis, line + 1);
    if (isLit) addShape(parent, "rect", { class: "before-border", width, height });
    if (!isLit && pixels < PIXELS_FOR.numberedLines) continue;
    const arm = Math.min(0.35, 9 / pixels);
    const heads = Array.from({ length: pixels < PIXELS_FOR.squares ? 0 : Math.abs(surplus) }, (_, rook) => {
      /** @type {Point} */
      const corner = [rook + 0.5, rook + 0.5];
      const tip = onLine(corner, axis, line + 0.5 + Math.sign(surplus) * arm);
      return `${arrowhead(onLine(corner, axis, line + 0.5), tip, arm)}z`;
    });
    addShape(parent, "path", {
      class: isLit ? "border lit" : "border",
      d: across(size, axis, line + 1) + heads.join(""),
    });
  }
}

/**
 * Draws an arrow for each slide. Each is shifted to one side, like traffic in lanes, so that arrows
 * in opposite directions do not overlap.
 * @type {(parent: Element, slides: Slide[], kind: string, pixels: number) => void}
 */
export function drawArrows(parent, slides, kind, pixels) {
  const arrows = slides.map(({ from, to }) => {
    const [down, right] = AXES.map((axis) => Math.sign(to[axis] - from[axis]) * 0.1);
    /** @type {Point[]} */
    const [tail, tip] = [towards(from, to, 0.25), towards(to, from, 0.25)].map(([row, col]) => [
      row + right,
      col - down,
    ]);
    return distance(from, to) === 0
      ? ""
      : `M${centre(tail)} ${centre(tip)}${arrowhead(tail, tip, Math.max(0.1, 4 / pixels))}`;
  });
  // A wider stroke below keeps an arrow clear of whatever it crosses.
  for (const layer of ["halo", kind]) addShape(parent, "path", { class: `arrows ${layer}`, d: arrows.join("") });
}

/**
 * A cross on an illegal move.
 * @type {(parent: Element, mark: Mark, pixels: number) => void}
 */
export function drawIllegal(parent, { from, at }, pixels) {
  const group = addShape(parent, "g", { class: "illegal" });
  const radius = Math.max(0.14, 9 / pixels);
  // The cross stands a little short of the cell's middle, so as not to hide the rook there.
  const [y, x] = towards(at, from, 0.3).map((line) => line + 0.5);
  addShape(group, "path", { d: `M${centre(towards(from, at, Math.min(0.35, distance(from, at))))}L${x} ${y}` });
  addShape(group, "circle", { cx: x, cy: y, r: radius });
  const arm = 0.4 * radius;
  addShape(group, "path", { d: `M${x - arm} ${y - arm}l${2 * arm} ${2 * arm}m${-2 * arm} 0l${2 * arm} ${-2 * arm}` });
}
