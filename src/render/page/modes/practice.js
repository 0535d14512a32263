// Practice mode: the reader moves the rooks.

/** @import { BoardView, Scene } from "./board.js" */
/** @import { Point, Replay, Slide } from "./model.js" */
import { cellName, counted, directionName, input, onClick, reducedMotion, say, showNumber } from "./dom.js";
import { distance, fewestMoves, goodStep, targetsByRank, towards } from "./model.js";

const SLIDE_MILLISECONDS = 140;

export class Practice {
  /** @type {Slide[]} */
  history = [];
  /** @type {number | undefined} */
  picked;
  frameRequest = 0;

  /**
   * @param {Replay} replay
   * @param {BoardView} view
   */
  constructor(replay, view) {
    this.replay = replay;
    this.view = view;
    this.rooks = [...replay.rooks];
    onClick("hint", () => this.hint());
    onClick("undo", () => this.undo());
    onClick("reset", () => this.reset());
    this.listenToPointer();
  }

  /** A rook is moved by two clicks or taps, or by a drag. */
  listenToPointer() {
    /** @type {Point | undefined} */
    let pressed;
    this.view.svg.addEventListener("pointerdown", (event) => {
      pressed = input("mode-practice").checked && event.button === 0 ? this.view.cellAt(event) : undefined;
      if (pressed && this.rookAt(pressed) >= 0) this.pick(this.rookAt(pressed));
    });
    this.view.svg.addEventListener("pointerup", (event) => {
      const cell = this.view.cellAt(event);
      if (!pressed || !cell) return;
      if (this.rookAt(pressed) < 0 || distance(pressed, cell) > 0) this.moveTo(cell);
      pressed = undefined;
    });
  }

  /** @returns {Record<string, () => void>} */
  keys() {
    const count = this.rooks.length;
    return {
      arrowup: () => this.moveBy(-1, 0),
      arrowdown: () => this.moveBy(1, 0),
      arrowleft: () => this.moveBy(0, -1),
      arrowright: () => this.moveBy(0, 1),
      n: () => this.pick(((this.picked ?? -1) + 1) % count),
      p: () => this.pick(((this.picked ?? 0) + count - 1) % count),
      h: () => this.hint(),
      u: () => this.undo(),
      r: () => this.reset(),
    };
  }

  /** @param {Point} cell */
  rookAt(cell) {
    return this.rooks.findIndex((rook) => distance(rook, cell) === 0);
  }

  /** @param {number} rook */
  name(rook) {
    return `rook ${rook + this.replay.base} at ${cellName(this.rooks[rook], this.replay.base)}`;
  }

  get made() {
    return this.history.reduce((sum, slide) => sum + distance(slide.from, slide.to), 0);
  }

  /** @param {number} rook */
  pick(rook) {
    this.picked = rook;
    this.draw();
    say(`Picked ${this.name(rook)}. Choose a cell in its row or column, or press an arrow key.`);
  }

  /**
   * @param {number} down
   * @param {number} right
   */
  moveBy(down, right) {
    const [row, col] = this.rooks[this.picked ?? 0];
    this.moveTo([row + down, col + right]);
  }

  /** @param {Point} to */
  moveTo(to) {
    if (this.picked === undefined) {
      say("Pick a rook first: click it, or press N.");
      return;
    }
    const slide = { rook: this.picked, from: this.rooks[this.picked], to };
    const refusal = this.refusal(slide);
    if (refusal) {
      this.draw({ from: slide.from, at: refusal.at, illegal: true });
      say(`Not allowed: ${refusal.reason}.`, "bad");
      return;
    }
    const before = fewestMoves(this.rooks);
    this.history.push(slide);
    this.carry(slide);
    const needed = fewestMoves(this.rooks);
    // Each wasted step has to be made up for by another.
    const lost = distance(slide.from, to) + needed - before;
    if (needed === 0) this.congratulate();
    else if (lost > 0)
      say(`Wasted: that adds ${counted(lost, "move")} to your best total. Undo takes it back.`, "wasted");
    else say(`Good: ${counted(needed, "move")} to go.`, "good");
  }

  /**
   * @param {Slide} slide
   * @returns {{reason: string, at: Point} | undefined}
   */
  refusal({ from, to }) {
    if (from[0] !== to[0] && from[1] !== to[1]) {
      return { reason: "a rook moves along its row or its column", at: to };
    }
    if (to.some((line) => line < 0 || line >= this.rooks.length)) {
      return { reason: "that would go off the board", at: towards(from, to, 0.5) };
    }
    for (let moves = 1; moves <= distance(from, to); moves++) {
      const at = towards(from, to, moves);
      if (this.rookAt(at) >= 0) return { reason: `${this.name(this.rookAt(at))} is in the way`, at };
    }
    return undefined;
  }

  congratulate() {
    const extra = this.made - this.replay.minimum;
    const result = `Peaceful in ${counted(this.made, "move")}`;
    if (extra === 0) say(`${result}, the fewest possible.`, "good");
    else say(`${result}, ${extra} more than the minimum.`, "wasted");
  }

  hint() {
    const step = goodStep(this.rooks);
    if (!step) {
      this.congratulate();
      return;
    }
    this.picked = step.rook;
    this.draw({ from: step.from, at: step.to, illegal: false });
    say(`Move ${this.name(step.rook)} ${directionName(step)}: there are too few rooks on that side of the border.`);
  }

  undo() {
    const last = this.history.pop();
    if (last) this.carry({ rook: last.rook, from: last.to, to: last.from });
    say(last ? "Took back the last move." : "There is nothing to undo.");
  }

  reset() {
    this.rooks = [...this.replay.rooks];
    this.history = [];
    this.picked = undefined;
    this.show();
  }

  /**
   * Makes the slide at once, and lets the picture catch up.
   * @param {Slide} slide
   */
  carry({ rook, from, to }) {
    this.rooks[rook] = to;
    this.picked = rook;
    const started = performance.now();
    const frame = () => {
      const share = reducedMotion() ? 1 : Math.min(1, (performance.now() - started) / SLIDE_MILLISECONDS);
      this.draw(undefined, this.rooks.with(rook, towards(from, to, share * distance(from, to))));
      if (share < 1) this.frameRequest = requestAnimationFrame(frame);
    };
    frame();
  }

  /** @param {Scene["mark"]} [mark] */
  draw(mark, rooks = this.rooks) {
    this.leave();
    this.view.show({ rooks, targets: () => targetsByRank(this.rooks), highlighted: this.picked, mark });
    showNumber("made", this.made);
    showNumber("needed", fewestMoves(this.rooks));
  }

  leave() {
    cancelAnimationFrame(this.frameRequest);
  }

  show() {
    this.draw();
    if (fewestMoves(this.rooks) === 0) this.congratulate();
    else say("Pick a rook, then a cell in its row or column. With keys, N picks and the arrows move.");
  }
}
