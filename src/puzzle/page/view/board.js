// Draws the board and what stands on it. One unit of length is one cell.

/** @import { Board, Border, Point, Slide } from "../model/puzzle.js" */
/** @import { Mark } from "../model/replay.js" */
/** @import { Shadows } from "./margins.js" */
import { addLabel, addShape, byId, isOn, part } from "../dom.js";
import { AXES } from "../model/puzzle.js";
import {
  drawArrows,
  drawBorders,
  drawHighlight,
  drawIllegal,
  drawRays,
  drawSquares,
  drawStripes,
  drawTargets,
} from "./figures.js";
import { keepInSight, layOut, PIXELS_FOR } from "./frame.js";
import { Margin } from "./margins.js";

/**
 * @typedef {object} Extras
 * @property {Point[]} [targets] Each rook's target, drawn only if the user turns targets on.
 * @property {Point} [highlight]
 * @property {Point} [focus] The spot that a zoomed board keeps in sight. The default is the highlight.
 * @property {Mark} [illegal]
 * @property {Slide[]} [arrows]
 * @property {Slide[]} [wasted]
 * @property {Border[]} [borders]
 * @property {boolean} [isLastBorderLit]
 * @property {(Shadows | undefined)[]} [shadows] For each axis.
 * @property {Point} [rays]
 * @property {boolean} [roomy]
 *
 * @typedef {Board & {base: number} & Extras} Scene
 */

export class BoardView {
  svg = byId("board", SVGSVGElement);
  /** @type {Scene | undefined} */
  scene;
  /** @type {ReturnType<BoardView["build"]> | undefined} */
  parts;
  /** The sizes and settings that `parts` was built for. If they change, `parts` is built again. */
  builtFor = "";
  wasZoomed = false;
  /**
   * Whether a pointer is pressed on the board. The board does not scroll by itself then, because
   * that would put the pointer over another cell.
   */
  isHeld = false;

  /** @param {string} outline */
  constructor(outline) {
    this.outline = outline;
    new ResizeObserver(() => this.redraw()).observe(part("stage"), { box: "border-box" });
  }

  /** @param {Scene} scene */
  build(scene) {
    const { svg } = this;
    const layout = layOut(scene.size, scene.roomy ?? false);
    const pixels = layout.cell;
    svg.setAttribute("viewBox", `0 0 ${scene.size[1]} ${scene.size[0]}`);
    svg.style.setProperty("--stroke", String(Math.min(2, Math.max(1, pixels / 14)) / pixels));
    svg.replaceChildren();
    drawSquares(svg, scene.size, pixels);
    const below = addShape(svg, "g", {});
    const pieces = scene.rooks.map((_, rook) => this.addPiece(rook + scene.base, pixels, scene.roomy ?? false));
    const above = addShape(svg, "g", {});
    return { layout, below, pieces, above, margins: AXES.map((axis) => new Margin(scene, axis, layout)) };
  }

  /**
   * @param {number} number
   * @param {number} pixels
   * @param {boolean} isCited Whether the text names rooks by number, so that the number matters more than the shape.
   */
  addPiece(number, pixels, isCited) {
    const piece = addShape(this.svg, "g", { class: "rook" });
    if (isCited && pixels >= PIXELS_FOR.drawnRooks && pixels < PIXELS_FOR.numberedRooks) {
      addShape(piece, "circle", { cx: 0.5, cy: 0.5, r: 0.44, stroke: "none" });
      addLabel(piece, [0.5, 0.5], 0.56, number);
    } else if (pixels >= PIXELS_FOR.drawnRooks) {
      addShape(piece, "path", { d: this.outline, transform: "scale(0.01)" });
    } else {
      addShape(piece, "circle", { cx: 0.5, cy: 0.5, r: Math.max(0.45, 1.6 / pixels), stroke: "none" });
    }
    if (pixels >= PIXELS_FOR.numberedRooks) addLabel(piece, [0.5, 0.55], number < 100 ? 0.22 : 0.15, number);
    return piece;
  }

  /** @param {Scene} scene */
  show(scene) {
    this.scene = scene;
    this.redraw();
  }

  redraw() {
    const { scene } = this;
    if (!scene) return;
    const { offsetWidth, offsetHeight } = part("stage");
    const needs = String([
      scene.size,
      scene.rooks.length,
      scene.base,
      scene.roomy,
      offsetWidth,
      offsetHeight,
      isOn("zoom"),
    ]);
    const isNew = needs !== this.builtFor;
    if (isNew || !this.parts) {
      this.parts = this.build(scene);
      this.builtFor = needs;
    }
    const { layout, below, pieces, above, margins } = this.parts;

    for (const [rook, piece] of pieces.entries()) {
      const transform = `translate(${scene.rooks[rook][1]} ${scene.rooks[rook][0]})`;
      if (piece.getAttribute("transform") !== transform) piece.setAttribute("transform", transform);
    }
    for (const axis of AXES) margins[axis].show(scene, scene.borders ?? [], scene.shadows?.[axis]);
    drawExtras(below, above, scene, layout.cell);
    const focus = scene.focus ?? scene.highlight ?? (this.wasZoomed ? undefined : scene.rooks[0]);
    this.wasZoomed = isOn("zoom");
    if (focus && !this.isHeld) keepInSight(focus, layout, isNew);
  }

  /**
   * Where a pointer is, in rows and columns, on the board or off it.
   * @param {MouseEvent} event
   * @returns {Point}
   */
  pointAt({ clientX, clientY }) {
    const { top, left } = this.svg.getBoundingClientRect();
    const cell = this.parts?.layout.cell ?? 1;
    return [(clientY - top) / cell, (clientX - left) / cell];
  }
}

/** @type {(below: Element, above: Element, scene: Scene, pixels: number) => void} */
function drawExtras(below, above, scene, pixels) {
  const { size, rooks, highlight, targets, borders, rays, wasted, arrows, illegal } = scene;
  below.replaceChildren();
  above.replaceChildren();
  if (highlight) drawHighlight(below, highlight, pixels);
  // Stripes are left out when there are borders or shadows, because they would be mistaken for
  // borders or rays.
  if (borders) drawBorders(below, size, borders, scene.isLastBorderLit ?? false, pixels);
  else if (!scene.shadows && pixels >= PIXELS_FOR.numberedLines) drawStripes(below, scene);
  if (rays) drawRays(below, size, rays);
  if (targets && isOn("targets")) drawTargets(below, rooks, targets, pixels);
  if (wasted) drawArrows(above, wasted, "wasted", pixels);
  if (arrows) drawArrows(above, arrows, "planned", pixels);
  if (illegal) drawIllegal(above, illegal, pixels);
  if (!scene.roomy || pixels >= PIXELS_FOR.drawnRooks) return;
  // The board is too small to number every rook, so number only the rooks that the text names.
  for (const rook of new Set([
    ...(scene.shadows ?? []).flatMap((shadows) => shadows?.lit ?? []),
    ...(arrows ?? []).map((arrow) => arrow.rook),
  ])) {
    const tag = addShape(above, "g", { class: "shadow lit" });
    const [y, x] = rooks[rook].map((line) => line + 0.5);
    addShape(tag, "circle", { cx: x, cy: y, r: 10 / pixels, stroke: "none" });
    addLabel(tag, [x, y], 10 / pixels, rook + scene.base);
  }
}
