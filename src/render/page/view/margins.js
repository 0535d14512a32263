// The numbers of the lines, and how many rooks each one holds.

/** @import { Axis, Point, Replay } from "./model.js" */
import { addLabel, addShape, setText } from "./dom.js";
import { lineCounts } from "./model.js";

/** The margins of one axis. Counts are numbers where cells have room for them, and bars if not. */
export class Margin {
  /**
   * @param {Element} parent
   * @param {Replay} replay
   * @param {Axis} axis
   * @param {number} unit The size of a count, in cells. Over 1, it cannot be a number.
   */
  constructor(parent, replay, axis, unit) {
    this.axis = axis;
    this.unit = unit;
    this.lines = replay.size[axis];
    this.length = replay.size[1 - axis];
    this.tallest = Math.max(4, ...lineCounts(replay.rooks, axis, this.lines));
    const group = addShape(parent, "g", { class: axis === 0 ? "rows" : "columns" });
    const kind = unit > 1 ? "bars" : "lines";
    // Many stripes at full strength would drown the rooks.
    const opacity = this.lines > 12 ? 0.45 : 1;
    this.empty = addShape(group, "path", { class: `empty-${kind}`, "stroke-opacity": opacity });
    this.crowded = addShape(group, "path", { class: `crowded-${kind}`, "stroke-opacity": opacity });

    const strides = [1, 5, 10, 20, 50, 100];
    const stride = strides.find((lines) => unit <= 1 || lines >= 2.2 * unit) ?? 200;
    for (let line = 0; line < this.lines; line += stride) {
      const digits = String(this.lines - 1 + replay.base).length;
      const size = unit * (unit > 1 || digits < 3 ? 0.52 : 0.4);
      addLabel(group, this.point(line + 0.5, -0.7 * unit), size, line + replay.base);
    }
    this.badges = Array.from({ length: unit > 1 ? 0 : this.lines }, (_, line) => {
      const [cy, cx] = this.point(line + 0.5, this.length + 0.7 * unit);
      const badge = addShape(group, "g", {});
      addShape(badge, "circle", { cx, cy, r: 0.45 * unit });
      return { badge, label: addLabel(badge, [cy, cx], 0.55 * unit) };
    });
  }

  /** @type {(line: number, along: number) => Point} */
  point = (line, along) => (this.axis === 0 ? [line, along] : [along, line]);

  /** @param {Point[]} corners Each a line, and a distance along it. */
  path(...corners) {
    return `M${corners.map(([line, along]) => this.point(line, along).reverse()).join(" ")}`;
  }

  /** @param {Point[]} rooks */
  show(rooks) {
    const counts = lineCounts(rooks, this.axis, this.lines);
    const paths = { empty: "", crowded: "" };
    for (const [line, count] of counts.entries()) {
      const kind = count === 1 ? undefined : count === 0 ? "empty" : "crowded";
      if (kind) paths[kind] += this.unit > 1 ? this.bar(line, count) : this.stripe(line);
      if (this.badges.length > 0) {
        this.badges[line].badge.setAttribute("class", `count ${kind ?? ""}`);
        setText(this.badges[line].label, String(count));
      }
    }
    this.empty.setAttribute("d", paths.empty);
    this.crowded.setAttribute("d", paths.crowded);
  }

  /** @param {number} line */
  stripe(line) {
    return this.path([line + 0.5, 0.1], [line + 0.5, this.length - 0.1]);
  }

  /**
   * An empty line's bar lies next to the board, and a crowded one's grows beyond it.
   * @param {number} line
   * @param {number} count
   */
  bar(line, count) {
    const crowding = Math.min(1, count / this.tallest);
    const span = count === 0 ? [0.12, 0.32] : [0.4, 0.55 + 0.75 * crowding];
    const [near, far] = span.map((units) => this.length + units * this.unit);
    return `${this.path([line, near], [line, far], [line + 1, far], [line + 1, near])}z`;
  }
}
