// Practice mode: the reader moves the rooks.

/** @import { Turn } from "../memory/boards.js" */
/** @import { Board, Point, Slide } from "../model/puzzle.js" */
/** @import { Replay } from "../model/replay.js" */
/** @import { BoardView, Extras } from "../view/board.js" */
import { onClick, part, reducedMotion, say, showNumber } from "../dom.js";
import { keepWork, workOn } from "../memory/boards.js";
import { harderBoard } from "../model/harder.js";
import {
  axisOf,
  bordersOf,
  clamp,
  distance,
  fewestMoves,
  isInside,
  played,
  rookAt,
  stepTowards,
  targetsOf,
  towards,
} from "../model/puzzle.js";
import { replayOf } from "../model/replay.js";
import { borderWords, cellName, counted, directionName } from "../words.js";

/**
 * @typedef {object} Position
 * @property {Board} board
 * @property {Point[]} targets
 * @property {number} made
 * @property {Slide} [slide] The slide that led to this position. There is none at the start or after a reset.
 */

const SLIDE_MILLISECONDS = 140;

/** @type {(board: Board) => Position} */
const startOf = (board) => ({ board, targets: targetsOf(board), made: 0 });

/** @type {(before: Position, slide: Slide) => Position} */
function after(before, slide) {
  const board = played(before.board, [slide]);
  const made = before.made + distance(slide.from, slide.to);
  return { board, targets: targetsOf(board, before.targets), made, slide };
}

export class Practice {
  /** @type {Turn[]} */
  turns = [];
  /** @type {Position[]} The position before each of `turns`. */
  earlier = [];
  /** @type {number | undefined} */
  picked;
  /** @type {Board | undefined} The board that is offered once this one is solved. */
  harder;
  frameRequest = 0;

  /**
   * @param {Replay} replay
   * @param {BoardView} view
   * @param {(replay: Replay) => void} open Makes a replay the current one, and enters this mode with it.
   */
  constructor(replay, view, open) {
    this.replay = replay;
    this.view = view;
    this.now = startOf(replay);
    onClick("another-board", () => this.harder && open(replayOf(this.harder)));
    onClick("hint", () => this.hint());
    onClick("undo", () => this.undo());
    onClick("reset", () => this.reset());
  }

  /** @param {Replay} replay */
  enter(replay) {
    if (replay !== this.replay || this.isBehind()) this.resume(replay);
    this.harder = harderBoard(replay);
    this.show();
  }

  catchUp() {
    if (this.isBehind()) this.enter(this.replay);
  }

  /** Whether the turns that are kept for this board differ from those that are shown. */
  isBehind() {
    return String(workOn(this.replay).turns) !== String(this.turns);
  }

  /** @param {Replay} replay */
  resume(replay) {
    this.replay = replay;
    this.now = startOf(replay);
    this.earlier = [];
    this.picked = undefined;
    this.turns = [];
    for (const turn of workOn(replay).turns) this.play(turn);
  }

  /** @param {Turn} turn */
  play(turn) {
    this.turns.push(turn);
    this.earlier.push(this.now);
    if (turn === "reset") this.now = startOf(this.replay);
    else {
      const [rook, row, col] = turn;
      this.now = after(this.now, { rook, from: this.now.board.rooks[rook], to: [row, col] });
    }
  }

  keep() {
    keepWork(this.replay, { turns: this.turns });
  }

  leave() {
    cancelAnimationFrame(this.frameRequest);
  }

  /** @returns {Record<string, () => void>} */
  keys() {
    const count = this.replay.rooks.length;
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
    return rookAt(this.now.board, cell);
  }

  /** @param {Point} cell */
  tap(cell) {
    const rook = this.rookAt(cell);
    if (rook === undefined) this.moveTo(cell);
    else this.pick(rook);
  }

  /**
   * @param {number} rook
   * @param {Point} over
   */
  drag(rook, over) {
    this.picked = rook;
    this.draw({}, this.now.board.rooks.with(rook, over));
  }

  /**
   * @param {number} rook
   * @param {Point} cell
   */
  drop(rook, cell) {
    this.pick(rook);
    if (this.rookAt(cell) !== rook) this.moveTo(cell, false);
  }

  /** @param {number} rook */
  name(rook) {
    return `rook ${rook + this.replay.base} at ${cellName(this.now.board.rooks[rook], this.replay.base)}`;
  }

  /** @param {number} rook */
  pick(rook) {
    this.picked = rook;
    this.draw();
    if (fewestMoves(this.now.board) === 0) this.congratulate();
    else say(`Picked ${this.name(rook)}. Choose a cell in its row or column, or press an arrow key.`);
  }

  /**
   * @param {number} down
   * @param {number} right
   */
  moveBy(down, right) {
    const [row, col] = this.now.board.rooks[this.picked ?? 0];
    this.moveTo([row + down, col + right]);
  }

  /** @param {Point} to */
  moveTo(to, glides = true) {
    if (this.picked === undefined) {
      say("Pick a rook first: click it, or press N.");
      return;
    }
    const before = this.now;
    const slide = { rook: this.picked, from: before.board.rooks[this.picked], to };
    const refusal = this.refusal(slide);
    if (refusal) {
      this.draw({ illegal: { from: slide.from, at: refusal.at } });
      say(`Not allowed: ${refusal.reason}.`, "bad");
      return;
    }
    this.play([slide.rook, ...to]);
    this.keep();
    this.glide(glides ? slide : { ...slide, from: to });

    const needed = fewestMoves(this.now.board);
    const lost = this.now.made - before.made + needed - fewestMoves(before.board);
    if (needed === 0) this.congratulate();
    else if (lost === 0) say(`Good: ${counted(needed, "move")} to go.`, "good");
    else say(`Wasted: your solution will now be ${counted(lost, "move")} longer. Undo takes it back.`, "wasted");
  }

  /**
   * @param {Slide} slide
   * @returns {{reason: string, at: Point} | undefined}
   */
  refusal({ from, to }) {
    const [rows, cols] = this.replay.size;
    if (!isInside(this.replay, to)) {
      /** @type {Point} */
      const edge = [clamp(to[0], -0.5, rows - 0.5), clamp(to[1], -0.5, cols - 0.5)];
      return { reason: "that would go off the board", at: edge };
    }
    if (from[0] !== to[0] && from[1] !== to[1]) return { reason: "a rook moves along its row or its column", at: to };
    for (let moves = 1; moves <= distance(from, to); moves++) {
      const at = towards(from, to, moves);
      const other = this.rookAt(at);
      if (other !== undefined) return { reason: `${this.name(other)} is in the way`, at };
    }
    return undefined;
  }

  congratulate() {
    const extra = this.now.made - this.replay.minimum;
    const result = `Peaceful in ${counted(this.now.made, "move")}`;
    if (extra === 0) say(`${result}, the fewest possible.`, "good");
    else say(`${result}, ${extra} more than the minimum.`, "wasted");
  }

  hint() {
    const { board } = this.now;
    // Targets kept from earlier positions may cross, which can block every step towards them. Fresh
    // targets are chosen in that case.
    if (!stepTowards(board, this.now.targets)) this.now.targets = targetsOf(board);
    const step = stepTowards(board, this.now.targets);
    if (!step) {
      this.congratulate();
      return;
    }
    const axis = axisOf(step);
    const border = bordersOf(board, this.now.targets, axis)[Math.min(step.from[axis], step.to[axis])];
    this.picked = step.rook;
    this.draw({ arrows: [step], borders: [border], isLastBorderLit: true });
    say(`Move ${this.name(step.rook)} ${directionName(step)}. ${borderWords(border, this.replay)}`);
  }

  undo() {
    const { slide } = this.now;
    const before = this.earlier.pop();
    if (!before) {
      say("There is nothing to undo.");
      return;
    }
    this.now = before;
    this.turns.pop();
    this.keep();
    if (slide) this.glide({ rook: slide.rook, from: slide.to, to: slide.from });
    else this.draw();
    say(slide ? "Took back the last move." : "Took back the reset.");
  }

  reset() {
    if (this.now.made > 0) this.play("reset");
    this.keep();
    this.picked = undefined;
    this.draw();
    say(this.earlier.length > 0 ? "Back at the start. Undo brings your moves back." : "This is the start.");
  }

  /**
   * Animates a slide that has already been made in the position.
   * @param {Slide} slide
   */
  glide({ rook, from, to }) {
    this.picked = rook;
    const started = performance.now();
    const frame = () => {
      const share = reducedMotion() ? 1 : Math.min(1, (performance.now() - started) / SLIDE_MILLISECONDS);
      this.draw({}, this.now.board.rooks.with(rook, towards(from, to, share * distance(from, to))));
      if (share < 1) this.frameRequest = requestAnimationFrame(frame);
    };
    frame();
  }

  /** @param {Extras} extras */
  draw(extras = {}, rooks = this.now.board.rooks) {
    this.leave();
    const { board, targets, made } = this.now;
    const highlight = this.picked === undefined ? undefined : rooks[this.picked];
    this.view.show({ size: board.size, base: this.replay.base, rooks, targets, highlight, ...extras });
    showNumber("made", made);
    showNumber("needed", fewestMoves(board));
    part("write-code").hidden = fewestMoves(board) > 0;
    part("another-board").hidden = fewestMoves(board) > 0 || !this.harder;
  }

  show() {
    this.draw();
    const goal = `Give each rook a row and a column of its own, in ${counted(this.replay.minimum, "move")}.`;
    if (fewestMoves(this.now.board) === 0) this.congratulate();
    else say(`${goal} Drag a rook, or click it and then a cell. Or pick one with the N key, and use the arrow keys.`);
  }
}
