// Turns a mouse or a finger on the board into taps and drags.

/** @import { Point } from "../model/puzzle.js" */
/** @import { BoardView } from "./board.js" */

/**
 * @typedef {object} Hands What a mode does with the pointer.
 * @property {(cell: Point) => number | undefined} rookAt
 * @property {(cell: Point) => void} tap
 * @property {(rook: number, over: Point) => void} drag `over` is fractional, and may be off the board.
 * @property {(rook: number, cell: Point) => void} drop
 * @property {() => void} show Puts back what a cancelled drag moved.
 */

/** A press that moves no further than this is a tap, and not a drag. */
const SLACK_PIXELS = 6;

/**
 * A second tap on the same spot within this time is taken as part of a double click, and ignored.
 * The first tap may have moved the board, so the second could hit another cell.
 */
const DOUBLE_MILLISECONDS = 400;

/** The two taps of a finger's double tap land up to this far apart. */
const FINGER_PIXELS = 30;

/** @type {(a: PointerEvent, b: PointerEvent) => number} */
const pixelsApart = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);

/** @type {(a: PointerEvent, b: PointerEvent) => boolean} */
const isNear = (a, b) => pixelsApart(a, b) <= SLACK_PIXELS;

/** @type {(tap: PointerEvent, last: PointerEvent) => boolean} */
function isSecondTap(tap, last) {
  const reach = tap.pointerType === "touch" ? FINGER_PIXELS : SLACK_PIXELS;
  return pixelsApart(tap, last) <= reach && tap.timeStamp - last.timeStamp < DOUBLE_MILLISECONDS;
}

/**
 * Sends taps and drags on the board to the current mode. Returns a function that cancels the press
 * in progress.
 * @type {(view: BoardView, current: () => Hands | undefined) => () => void}
 */
export function followPointer(view, current) {
  /** @type {{start: PointerEvent, hands: Hands, rook: number | undefined, isDrag: boolean} | undefined} */
  let press;
  /** @type {PointerEvent | undefined} */
  let lastTap;
  /** @type {(event: PointerEvent) => Point} */
  const cellAt = (event) => {
    const [row, col] = view.pointAt(event);
    return [Math.floor(row), Math.floor(col)];
  };

  view.svg.addEventListener("pointerdown", (start) => {
    const hands = current();
    if (!hands || start.button !== 0 || !start.isPrimary) return;
    press = { start, hands, rook: hands.rookAt(cellAt(start)), isDrag: false };
    view.svg.setPointerCapture(start.pointerId);
    view.isHeld = true;
  });
  // A finger on a rook drags the rook. A finger anywhere else scrolls.
  view.svg.addEventListener("touchstart", (event) => press?.rook === undefined || event.preventDefault(), {
    passive: false,
  });
  view.svg.addEventListener("pointermove", (event) => {
    if (press?.rook === undefined || event.pointerId !== press.start.pointerId) return;
    press.isDrag ||= !isNear(event, press.start);
    const [row, col] = view.pointAt(event);
    if (press.isDrag) press.hands.drag(press.rook, [row - 0.5, col - 0.5]);
  });
  view.svg.addEventListener("pointerup", (event) => {
    if (event.pointerId !== press?.start.pointerId) return;
    const { start, hands, rook, isDrag } = press;
    press = undefined;
    view.isHeld = false;
    const isSecond = lastTap && isSecondTap(start, lastTap);
    if (rook !== undefined && (isDrag || !isNear(event, start))) hands.drop(rook, cellAt(event));
    else if (!isSecond && (rook !== undefined || String(cellAt(start)) === String(cellAt(event)))) {
      lastTap = event;
      hands.tap(cellAt(start));
    }
  });
  const cancel = () => {
    if (press?.isDrag) press.hands.show();
    press = undefined;
    view.isHeld = false;
  };
  view.svg.addEventListener("pointercancel", cancel);
  return cancel;
}
