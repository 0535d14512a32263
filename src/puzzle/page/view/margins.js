// Draws the margins beside the board: the lines' numbers, and how many rooks each line holds.
// Lengths are in pixels.

/** @import { Axis, Board, Border, Way } from "../model/puzzle.js" */
/** @import { Layout } from "./frame.js" */
import { addLabel, addShape, byId, setText } from "../dom.js";
import { clamp, lineCounts } from "../model/puzzle.js";
import { signed } from "../words.js";
import { PIXELS_FOR, strideFor } from "./frame.js";

/**
 * @typedef {object} Shadows The rooks projected onto one axis. They are drawn instead of that axis's counts.
 * @property {Way[]} ways The paths to draw, each from a rook's line to its target.
 * @property {number[]} lit The rooks to point out.
 */

const STRIPS = [
  ["left", "right"],
  ["top", "bottom"],
];

/** A smaller disc has no room for a number. */
const NUMBERED_RADIUS = 6;

/** How far the counts extend from the edge of the board. */
const COUNTS_DEPTH = 26;

/** @type {(count: number) => "empty" | "crowded" | undefined} */
export const lineKind = (count) => (count === 1 ? undefined : count === 0 ? "empty" : "crowded");

/** The margins of one axis. Counts are numbers where cells have room for them, and bars if not. */
export class Margin {
  /**
   * @param {Board & {base: number}} board
   * @param {Axis} axis
   * @param {Layout} layout
   */
  constructor(board, axis, layout) {
    this.axis = axis;
    this.base = board.base;
    this.layout = layout;
    this.fitsNumbers = layout.cell >= PIXELS_FOR.numberedLines;
    this.tallest = Math.max(4, ...lineCounts(board, axis));
    const [near, far] = STRIPS[axis].map((id) => byId(id, SVGSVGElement));
    near.replaceChildren();
    far.replaceChildren();

    const lines = board.size[axis];
    const radius = Math.min(0.45 * layout.cell, 0.42 * layout.near);
    const size = lines + this.base > 100 ? 11 : clamp(1.2 * radius, 11, 15);
    for (let line = 0; line < lines; line += strideFor(layout.cell)) {
      addLabel(near, this.point(line + 0.5, layout.near / 2), size, line + this.base);
    }
    this.counts = addShape(far, "g", {});
    this.bars = ["empty", "crowded"].map((kind) => addShape(this.counts, "path", { class: `${kind}-bars` }));
    this.badges = Array.from({ length: this.fitsNumbers ? lines : 0 }, (_, line) => {
      const [cx, cy] = this.point(line + 0.5, radius + 4);
      const badge = addShape(this.counts, "g", {});
      addShape(badge, "circle", { cx, cy, r: radius });
      return { badge, label: addLabel(badge, [cx, cy], 1.2 * radius) };
    });
    this.extras = addShape(far, "g", {});
  }

  /**
   * @param {number} lines The distance along the edge of the board, in cells.
   * @param {number} depth The distance across the margin, in pixels.
   */
  point(lines, depth) {
    return this.axis === 0 ? [depth, lines * this.layout.cell] : [lines * this.layout.cell, depth];
  }

  /** @type {(line: number, from: number, to: number) => string} */
  bar = (line, from, to) =>
    `M${this.point(line, from)} ${this.point(line, to)} ${this.point(line + 1, to)} ${this.point(line + 1, from)}z`;

  /**
   * @param {Board} board
   * @param {Border[]} borders
   * @param {Shadows} [shadows]
   */
  show(board, borders, shadows) {
    this.extras.replaceChildren();
    this.counts.setAttribute("display", shadows ? "none" : "inline");
    if (shadows) this.drawShadows(board, shadows);
    else this.showCounts(lineCounts(board, this.axis));
    if (this.layout.far > 2 * COUNTS_DEPTH) this.drawSurpluses(borders.filter(({ axis }) => axis === this.axis));
  }

  /** @param {number[]} counts */
  showCounts(counts) {
    for (const [line, { badge, label }] of this.badges.entries()) {
      badge.setAttribute("class", `count ${lineKind(counts[line]) ?? ""}`);
      setText(label, String(counts[line]));
    }
    if (this.fitsNumbers) return;
    // An empty line's bar lies next to the board, and a crowded one's grows beyond it.
    const reach = (/** @type {number} */ count) => 11 + (COUNTS_DEPTH - 12) * Math.min(1, count / this.tallest);
    const [empty, crowded] = this.bars;
    empty.setAttribute("d", counts.map((count, line) => (count === 0 ? this.bar(line, 3, 7) : "")).join(""));
    crowded.setAttribute("d", counts.map((count, line) => (count > 1 ? this.bar(line, 9, reach(count)) : "")).join(""));
  }

  /** @param {Border[]} borders */
  drawSurpluses(borders) {
    const depth = Math.min(this.layout.far - 15, COUNTS_DEPTH + 24);
    const numbered = this.fitsNumbers ? borders : borders.slice(-1);
    if (numbered !== borders) {
      const zero = (COUNTS_DEPTH + this.layout.far) / 2;
      const scale = (zero - COUNTS_DEPTH - 1) / Math.max(1, ...borders.map(({ surplus }) => Math.abs(surplus)));
      const bars = borders.map(({ line, surplus }) => this.bar(line + 0.5, zero, zero + surplus * scale));
      const baseline = `M${this.point(0, zero)} ${this.point(borders.length + 0.5, zero)}`;
      if (borders.length > 0) addShape(this.extras, "path", { class: "surplus", d: baseline });
      addShape(this.extras, "path", { class: "surplus-bars", d: bars.join("") });
    }
    for (const { line, surplus } of numbered) {
      const [x, y] = this.point(line + 1, depth);
      const text = signed(surplus);
      const tag = addShape(this.extras, "g", { class: "surplus" });
      addShape(tag, "path", { d: `M${this.point(line + 1, 0)} ${x},${y}` });
      const height = this.fitsNumbers ? Math.min(20, this.layout.cell - 3) : 20;
      const width = height * Math.max(1, 0.4 * text.length + 0.25);
      addShape(tag, "rect", { x: x - width / 2, y: y - height / 2, width, height, rx: 5 });
      addLabel(tag, [x, y], 0.65 * height, text);
    }
  }

  /**
   * Draws the shadows, stacked in their lines next to the board. Each path leads from a rook's
   * stack to a ring at its target, on the outer edge of the margin.
   * @param {Board} board
   * @param {Shadows} shadows
   */
  drawShadows(board, { ways, lit }) {
    const { cell, far } = this.layout;
    const stackDepth = ways.length > 0 ? 0.5 * far : far;
    const counts = lineCounts(board, this.axis);
    const { r, abreast, step } = stacking(Math.max(...counts), cell, far, stackDepth);
    const placed = counts.map(() => 0);
    /** @type {(line: number) => number} */
    const depthOf = (line) => r + 3 + Math.floor((placed[line] - 1) / abreast) * step;
    // Lit shadows come last. So they lie on top, and a path that leaves a stack starts at its own shadow.
    const rooks = [...board.rooks.keys()].sort((a, b) => Number(lit.includes(a)) - Number(lit.includes(b)));
    const shadows = rooks.map((rook) => {
      const line = board.rooks[rook][this.axis];
      const aside = (placed[line]++ % abreast) - (Math.min(abreast, counts[line]) - 1) / 2;
      return { rook, at: this.point(line + 0.5 + (aside * (2 * r + 1)) / cell, depthOf(line)) };
    });
    /** @type {(rook: number, kind: string) => SVGElement} */
    const addGroup = (rook, kind) => addShape(this.extras, "g", { class: lit.includes(rook) ? `${kind} lit` : kind });

    for (const { rook, line, target } of ways) {
      const way = addGroup(rook, "way");
      const [cx, cy] = this.point(target + 0.5, far - r - 2);
      const bends = [this.point(line + 0.5, depthOf(line)), this.point(line + 0.5, stackDepth - r)];
      addShape(way, "path", { d: `M${bends.join(" ")} ${this.point(target + 0.5, far - 2 * r - 2)}` });
      addShape(way, "circle", { cx, cy, r });
      if (r >= NUMBERED_RADIUS) addLabel(way, [cx, cy], 1.25 * r, rook + this.base);
    }
    for (const { rook, at } of shadows) {
      const shadow = addGroup(rook, "shadow");
      const isLit = lit.includes(rook);
      const radius = isLit ? Math.max(r, NUMBERED_RADIUS + 2) : r;
      addShape(shadow, "circle", { cx: at[0], cy: at[1], r: radius });
      if (isLit || (r >= NUMBERED_RADIUS && step >= 2 * r))
        addLabel(shadow, at, (rook < 99 ? 1.25 : 0.95) * radius, rook + this.base);
    }
  }
}

/**
 * Chooses the largest radius at which the `most` shadows of the fullest line are all visible,
 * several abreast if necessary. If no radius with room for a number does that, the shadows stand in
 * single file and may overlap.
 * @type {(most: number, cell: number, far: number, depth: number) => {r: number, abreast: number, step: number}}
 */
function stacking(most, cell, far, depth) {
  const largest = clamp(0.4 * cell, 1, far / 10 + 1);
  for (let r = largest; r >= NUMBERED_RADIUS; r -= 0.5) {
    const abreast = Math.ceil(most / Math.floor((depth - 2) / (2 * r + 1)));
    if (abreast * (2 * r + 1) <= cell) return { r, abreast, step: 2 * r + 1 };
  }
  return { r: largest, abreast: 1, step: Math.min(2 * largest + 1, (depth - 2 * largest - 4) / Math.max(1, most - 1)) };
}
