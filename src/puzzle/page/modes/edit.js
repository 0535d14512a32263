// Edit mode: the reader makes a board of their own.

/** @import { Board, Point } from "../model/puzzle.js" */
/** @import { Replay } from "../model/replay.js" */
/** @import { BoardView } from "../view/board.js" */
import { bringIntoSight, byId, input, onClick, part, say, showNumber } from "../dom.js";
import { keepWork, workOn } from "../memory/boards.js";
import { BadBoard, listOf, MAX_SIDE, readBoard } from "../model/lists.js";
import { axisMoves, clamp, hasSpareLines, isInside, rookAt, targetsOf } from "../model/puzzle.js";
import { replayOf } from "../model/replay.js";
import { randomBoard, withoutRook, withRook } from "../model/shapes.js";
import { cellName, counted, figure } from "../words.js";

export class Edit {
  /** @type {Point | undefined} The cell that the keys act on. It is unset until a key is used. */
  cursor;
  /** @type {string | undefined} The last text refused as a board. It stays in the field to be corrected. */
  refused;
  list = byId("list", HTMLTextAreaElement);

  /**
   * @param {Replay} replay
   * @param {BoardView} view
   * @param {(replay: Replay) => void} open Makes a replay the current one, and enters this mode with it.
   * @param {() => boolean} openPrevious Does the same with the board before this one, and returns whether there is one.
   */
  constructor(replay, view, open, openPrevious) {
    this.replay = replay;
    this.view = view;
    this.open = open;
    this.openPrevious = openPrevious;
    onClick("undo-edit", () => this.undo());
    onClick("draw", () => this.drawNew());
    onClick("use-list", () => this.useList());
    onClick("copy-list", () => this.copyList());
    input("count").addEventListener("keydown", ({ key }) => key === "Enter" && this.drawNew());
    this.list.addEventListener("focus", () => this.list.select());
    // A paste is a whole board, so it replaces all of the field's text, and is read at once.
    this.list.addEventListener("paste", () => this.list.select());
    this.list.addEventListener("input", (event) => {
      keepWork(this.replay, { typed: this.hasDraft() ? this.list.value : "" });
      if (event instanceof InputEvent && event.inputType === "insertFromPaste") this.useList();
    });
  }

  /** @param {Replay} replay */
  enter(replay) {
    this.replay = replay;
    this.catchUp();
    if (this.cursor) this.cursor = this.nearestCell(this.cursor);
    input("count").valueAsNumber = replay.rooks.length;
    this.show();
  }

  catchUp() {
    this.list.value = workOn(this.replay).typed || listOf(this.replay);
  }

  leave() {}

  hasDraft() {
    return this.list.value.trim() !== "" && this.list.value !== listOf(this.replay);
  }

  hasUnreadDraft() {
    return this.hasDraft() && this.list.value !== this.refused;
  }

  /**
   * Applies any text that was typed into the list field. Returns false the first time that a text
   * is refused, so that the user stays in this mode and sees the reason.
   */
  settle() {
    if (!this.hasUnreadDraft()) return true;
    this.useList();
    return !this.hasDraft();
  }

  /**
   * @param {KeyboardEvent} event
   * @returns {Record<string, () => void>}
   */
  keys({ shiftKey }) {
    return {
      arrowup: () => this.steer(-1, 0, shiftKey),
      arrowdown: () => this.steer(1, 0, shiftKey),
      arrowleft: () => this.steer(0, -1, shiftKey),
      arrowright: () => this.steer(0, 1, shiftKey),
      " ": () => (this.cursor ? this.tap(this.cursor) : this.steer(0, 0, false)),
      u: () => this.undo(),
    };
  }

  /** @type {(cell: Point) => Point} */
  nearestCell = ([row, col]) => [clamp(row, 0, this.replay.size[0] - 1), clamp(col, 0, this.replay.size[1] - 1)];

  /**
   * @param {number} down
   * @param {number} right
   * @param {boolean} carries Whether the rook under the cursor goes along.
   */
  steer(down, right, carries) {
    const from = this.cursor ?? [0, 0];
    const to = this.nearestCell([from[0] + down, from[1] + right]);
    const rook = this.rookAt(from);
    if (carries && rook !== undefined) {
      this.cursor = this.rookAt(to) === undefined ? to : from;
      this.drop(rook, to);
      return;
    }
    this.cursor = to;
    this.draw();
    const choices =
      this.rookAt(to) === undefined
        ? "is free. Space adds a rook"
        : "holds a rook. Space removes it, and Shift with an arrow moves it";
    say(`Cell ${cellName(to, this.replay.base)} ${choices}.`);
  }

  /** @param {Point} cell */
  rookAt(cell) {
    return rookAt(this.replay, cell);
  }

  /** @param {Point} cell */
  tap(cell) {
    const rook = this.rookAt(cell);
    if (rook !== undefined) this.remove(rook);
    else if (this.replay.rooks.length === MAX_SIDE) this.refuse(`this page shows up to ${MAX_SIDE} rooks`);
    else if (isInside(this.replay, cell)) this.change(withRook(this.replay, cell), "Added a rook.");
  }

  /**
   * @param {number} rook
   * @param {Point} over
   */
  drag(rook, over) {
    const { size, rooks } = this.replay;
    const cell = this.nearestCell([Math.round(over[0]), Math.round(over[1])]);
    const board = this.rookAt(cell) === undefined ? { size, rooks: rooks.with(rook, cell) } : this.replay;
    this.draw(board, rooks.with(rook, over), cell);
  }

  /**
   * @param {number} rook
   * @param {Point} cell
   */
  drop(rook, cell) {
    const { size, rooks, base } = this.replay;
    const other = this.rookAt(cell);
    if (!isInside(this.replay, cell) || other === rook) this.show();
    else if (other === undefined) this.change({ size, rooks: rooks.with(rook, cell) }, "Moved a rook.");
    else this.refuse(`${cellName(cell, base)} holds a rook already`);
  }

  /** @param {number} rook */
  remove(rook) {
    if (this.replay.rooks.length === 1) this.refuse("a board needs at least one rook");
    else
      this.change(
        withoutRook(this.replay, rook),
        `Removed a rook${hasSpareLines(this.replay) ? "" : ", and the last empty row and column with it"}.`,
      );
  }

  drawNew() {
    const count = input("count").valueAsNumber;
    if (Number.isInteger(count) && count >= 1 && count <= MAX_SIDE) {
      this.change(randomBoard(count, byId("shape", HTMLSelectElement).value), "Drew a new board.");
    } else this.refuse(`the number of rooks must be a whole number from 1 to ${MAX_SIDE}`);
    bringIntoSight(part("status"));
  }

  useList() {
    try {
      const { board, base } = readBoard(this.list.value);
      keepWork(this.replay, { typed: "" });
      this.replaceBoard(
        board,
        base === 0 ? "Your list is loaded." : "Your list counts from 1, and the page shows it counting from 0.",
      );
    } catch (error) {
      if (!(error instanceof BadBoard)) throw error;
      this.refused = this.list.value;
      say(`That list is refused: ${error.message}.`, "bad");
    }
    bringIntoSight(part("status"));
  }

  async copyList() {
    if (this.hasDraft()) this.useList();
    if (this.hasDraft()) return;
    this.list.value = listOf(this.replay);
    try {
      await navigator.clipboard.writeText(this.list.value);
      say("Copied the list.", "good");
    } catch {
      this.list.focus();
      say("This browser does not let the page copy. The list is selected, for you to copy.");
    }
  }

  /**
   * Changes the board, unless a typed list is waiting. The change would wipe that list from the
   * field, so the list is read instead.
   * @param {Board} board
   * @param {string} news
   */
  change(board, news) {
    if (this.hasUnreadDraft()) {
      this.draw();
      this.useList();
    } else this.replaceBoard(board, news);
  }

  /**
   * @param {Board} board
   * @param {string} news
   */
  replaceBoard(board, news) {
    const { size, minimum, base } = this.replay;
    const renumbered = base === 0 ? "" : " Your own board counts from 0.";
    const resized = String(size) === String(board.size) ? "" : ` The board is now ${board.size.join("×")}.`;
    this.open(replayOf(board));
    say(
      `${news}${renumbered}${resized} This board takes ${counted(this.replay.minimum, "move")}. The previous board took ${figure(minimum)}.`,
      "good",
    );
  }

  /** @param {string} reason */
  refuse(reason) {
    this.draw();
    say(`Not allowed: ${reason}.`, "bad");
  }

  undo() {
    say(this.openPrevious() ? "Went back to the previous board." : "There is nothing to undo.");
  }

  /**
   * Draws `rooks`, but shows the targets and move counts of `board`. The two differ during a drag.
   * @param {Board} board
   */
  draw(board = this.replay, rooks = board.rooks, highlight = this.cursor) {
    const rows = axisMoves(board, 0);
    const cols = axisMoves(board, 1);
    this.view.show({ size: board.size, base: this.replay.base, rooks, targets: targetsOf(board), highlight });
    showNumber("row-moves", rows);
    showNumber("column-moves", cols);
    showNumber("minimum", rows + cols);
  }

  show() {
    this.draw();
    say(
      "Click a free cell to add a rook, or a rook to remove it. Drag one to move it. With keys, use the arrows and Space.",
    );
  }
}
