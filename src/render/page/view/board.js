// Draws the board and what stands on it. One unit of length is one cell.

/** @import { Mark, Point, Replay } from "./model.js" */
import { addLabel, addShape, byId, input } from "./dom.js";
import { Margin } from "./margins.js";
import { AXES, distance, towards } from "./model.js";

/**
 * @typedef {object} Scene
 * @property {Point[]} rooks
 * @property {() => Point[]} targets
 * @property {number} [highlighted]
 * @property {Mark & {illegal: boolean}} [mark]
 */

/** Below these widths of a cell in pixels, details give way to plainer signs. */
const PIXELS_FOR = { numberedRooks: 34, numberedLines: 17, drawnRooks: 9, squares: 3 };

export class BoardView {
  svg = byId("board", SVGSVGElement);
  /** @type {Scene | undefined} */
  scene;

  /** @param {Replay} replay */
  constructor(replay) {
    this.replay = replay;
    this.side = Math.max(...replay.size);
    this.svg.style.setProperty("--cells", String(replay.size[1] + 1));
    this.parts = this.build();
    const rebuild = () => {
      this.parts = this.build();
      this.redraw();
    };
    window.addEventListener("resize", rebuild);
    input("zoom").addEventListener("change", rebuild);
    input("targets").addEventListener("change", () => this.redraw());
  }

  /** Sets the view to the board and margins of `unit`, and returns a cell's width in pixels. */
  frame(/** @type {number} */ unit) {
    const [rows, cols] = this.replay.size;
    const margin = 1.35 * unit;
    this.svg.setAttribute("viewBox", `${-margin} ${-margin} ${cols + 2 * margin} ${rows + 2 * margin}`);
    return this.svg.getScreenCTM()?.a ?? 1;
  }

  build() {
    const { svg, replay } = this;
    const [rows, cols] = replay.size;
    const roughly = this.frame(this.side / 30);
    const fitsNumbers = roughly >= PIXELS_FOR.numberedLines;
    const unit = fitsNumbers ? Math.min(1, (innerWidth < 600 ? 22 : 28) / roughly) : 22 / roughly;
    const pixels = this.frame(unit);
    svg.style.setProperty("--stroke", String(Math.min(2, Math.max(1, pixels / 14)) / pixels));
    svg.replaceChildren();

    addShape(svg, "rect", { class: "light-squares", width: cols, height: rows });
    // Every other row and every other column: where two cross, they cancel out.
    const block = pixels >= PIXELS_FOR.squares ? 1 : 10 * Math.ceil(this.side / 200);
    let d = "";
    for (let row = block; row < rows; row += 2 * block) d += `M0 ${row}H${cols}V${Math.min(rows, row + block)}H0z`;
    for (let col = block; col < cols; col += 2 * block) d += `M${col} 0V${rows}H${Math.min(cols, col + block)}V0z`;
    addShape(svg, "path", { class: "dark-squares", d, opacity: pixels < PIXELS_FOR.numberedLines ? 0.4 : 1 });

    const highlight = addShape(svg, "path", { class: "highlight" });
    const margins = AXES.map((axis) => new Margin(svg, replay, axis, unit));
    const targetPaths = addShape(svg, "path", { class: "target-paths" });
    const targetRings = addShape(svg, "path", { class: "target-rings" });
    const pieces = replay.rooks.map((_, rook) => this.addPiece(rook, pixels));
    const mark = addShape(svg, "g", {});
    return { pixels, highlight, margins, targetPaths, targetRings, pieces, mark };
  }

  /**
   * @param {number} rook
   * @param {number} pixels
   */
  addPiece(rook, pixels) {
    const piece = addShape(this.svg, "g", { class: "rook" });
    if (pixels >= PIXELS_FOR.drawnRooks) {
      addShape(piece, "path", { d: this.replay.outline, transform: "scale(0.01)" });
    } else {
      addShape(piece, "circle", { cx: 0.5, cy: 0.5, r: Math.max(0.45, 1.6 / pixels), stroke: "none" });
    }
    const number = rook + this.replay.base;
    if (pixels >= PIXELS_FOR.numberedRooks) addLabel(piece, [0.55, 0.5], number < 100 ? 0.22 : 0.15, number);
    return piece;
  }

  /** @param {Scene} scene */
  show(scene) {
    this.scene = scene;
    this.redraw();
  }

  redraw() {
    if (!this.scene) return;
    const { rooks, highlighted, mark } = this.scene;
    for (const [rook, piece] of this.parts.pieces.entries()) {
      const transform = `translate(${rooks[rook][1]} ${rooks[rook][0]})`;
      if (piece.getAttribute("transform") !== transform) piece.setAttribute("transform", transform);
    }
    for (const margin of this.parts.margins) margin.show(rooks);
    this.drawHighlight(highlighted === undefined ? undefined : rooks[highlighted]);
    this.drawTargets(rooks, input("targets").checked ? this.scene.targets() : []);
    this.drawMark(mark);
  }

  /** @param {Point | undefined} cell */
  drawHighlight(cell) {
    const side = Math.max(1, 10 / this.parts.pixels);
    const [top, left] = cell?.map((line) => line + 0.5 - side / 2) ?? [];
    this.parts.highlight.setAttribute("d", cell ? `M${left} ${top}h${side}v${side}h${-side}z` : "");
    if (cell && input("zoom").checked) this.keepInSight(this.parts.highlight);
  }

  /** Scrolls the zoomed board when `shape` nears an edge, and never the page around it. */
  keepInSight(/** @type {Element} */ shape) {
    const stage = byId("stage", HTMLElement);
    const [view, box] = [stage, shape].map((element) => element.getBoundingClientRect());
    const room = 2 * box.width;
    /** @type {(before: number, after: number) => number} */
    const shift = (before, after) => Math.min(0, before - room) - Math.min(0, after - room);
    stage.scrollBy(
      shift(box.left - view.left, view.right - box.right),
      shift(box.top - view.top, view.bottom - box.bottom),
    );
  }

  /**
   * @param {Point[]} rooks
   * @param {Point[]} targets
   */
  drawTargets(rooks, targets) {
    const radius = Math.max(0.2, 2 / this.parts.pixels);
    const arc = `a${radius} ${radius} 0 0 0`;
    const rings = targets.map(
      ([row, col]) => `M${col + 0.5 - radius} ${row + 0.5}${arc} ${2 * radius} 0${arc} ${-2 * radius} 0`,
    );
    const paths = targets.map(
      ([row, col], rook) => `M${rooks[rook][1] + 0.5} ${rooks[rook][0] + 0.5}V${row + 0.5}H${col + 0.5}`,
    );
    this.parts.targetRings.setAttribute("d", rings.join(""));
    this.parts.targetPaths.setAttribute("d", this.parts.pixels >= PIXELS_FOR.numberedLines ? paths.join("") : "");
  }

  /**
   * An arrow for a hint, and a cross for an illegal move.
   * @param {Scene["mark"]} mark
   */
  drawMark(mark) {
    const group = this.parts.mark;
    group.replaceChildren();
    group.setAttribute("class", mark?.illegal ? "mark illegal" : "mark");
    if (!mark) return;
    const radius = Math.max(0.14, 9 / this.parts.pixels);
    // A little short of the cell's middle, so as not to hide the rook there.
    const [y, x] = towards(mark.at, mark.from, mark.illegal ? 0.3 : 0).map((line) => line + 0.5);
    const [startY, startX] = towards(mark.from, mark.at, Math.min(0.35, distance(mark.from, mark.at)));
    addShape(group, "path", { d: `M${startX + 0.5} ${startY + 0.5}L${x} ${y}` });
    addShape(group, "circle", { cx: x, cy: y, r: radius });
    const arm = 0.4 * radius;
    const degrees = (Math.atan2(mark.at[0] - mark.from[0], mark.at[1] - mark.from[1]) * 180) / Math.PI;
    const cross = `M${-arm} ${-arm}L${arm} ${arm}M${-arm} ${arm}L${arm} ${-arm}`;
    const chevron = `M${-arm / 2} ${-arm}L${arm / 2} 0L${-arm / 2} ${arm}`;
    addShape(group, "path", {
      d: mark.illegal ? cross : chevron,
      transform: `translate(${x} ${y}) rotate(${degrees})`,
    });
  }

  /**
   * The cell under a pointer, if it is on the board.
   * @param {MouseEvent} event
   * @returns {Point | undefined}
   */
  cellAt(event) {
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(this.svg.getScreenCTM()?.inverse());
    const [rows, cols] = this.replay.size;
    return y >= 0 && y < rows && x >= 0 && x < cols ? [Math.floor(y), Math.floor(x)] : undefined;
  }
}
