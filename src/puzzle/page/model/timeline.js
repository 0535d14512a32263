// A plan laid out in time. A moving rook covers one cell a tick.

/** @import { Board, Slide } from "./puzzle.js" */
import { axisOf, distance, played, slidesTo, towards } from "./puzzle.js";

/** @typedef {Slide & {begin: number, length: number, together: boolean}} TimedSlide */

/**
 * Gives each slide the time at which it begins. With `together`, all vertical slides run at once,
 * and then all horizontal slides. That is only safe for a plan that nrooks made.
 * @type {(slides: Slide[], start: number, together: boolean) => TimedSlide[]}
 */
function timed(slides, start, together) {
  let turn = start;
  let next = start;
  return slides.map(({ rook, from, to }) => {
    const length = distance(from, to);
    const isVertical = axisOf({ from, to }) === 0;
    const begin = together ? (isVertical ? start : turn) : next;
    // Our plan lists every vertical slide before any other.
    if (isVertical) turn = Math.max(turn, start + length);
    next += length;
    return { rook, from, to, begin, length, together };
  });
}

/** @type {(slides: TimedSlide[]) => number} */
const endOf = (slides) => slides.reduce((last, slide) => Math.max(last, slide.begin + slide.length), 0);

export class Timeline {
  /**
   * @param {Board} board
   * @param {Slide[]} slides
   * @param {TimedSlide[]} [layout]
   */
  constructor(board, slides, layout = timed(slides, 0, false)) {
    this.board = board;
    this.slides = layout;
    this.end = played(board, slides).rooks;
    this.ticks = endOf(layout);
  }

  /**
   * Lays the plan out again, with the rooks moving one at a time or `together`. The new timeline
   * passes through the position that this one has at the whole tick `time`. Returns the new
   * timeline, and the time at which it reaches that position.
   * @param {number} time
   * @param {boolean} together
   */
  repaced(time, together) {
    const { rooks } = this.at(time);
    const past = timed(slidesTo(this.board.rooks, rooks), 0, together);
    const layout = [...past, ...timed(slidesTo(rooks, this.end), endOf(past), together)];
    return { timeline: new Timeline(this.board, layout, layout), time: endOf(past) };
  }

  /** @param {number} time */
  at(time) {
    const rooks = [...this.board.rooks];
    let made = 0;
    /** @type {TimedSlide | undefined} */
    let latest;
    for (const slide of this.slides) {
      if (slide.begin >= time) break;
      const moves = Math.min(slide.length, time - slide.begin);
      rooks[slide.rook] = moves === slide.length ? slide.to : towards(slide.from, slide.to, moves);
      made += Math.floor(moves);
      latest = slide;
    }
    return { rooks, made, latest };
  }

  /**
   * The nearest time after or before `time` at which a slide begins.
   * @param {number} time
   * @param {number} way 1 or -1.
   */
  boundary(time, way) {
    return way > 0
      ? (this.slides.find((slide) => slide.begin > time)?.begin ?? this.ticks)
      : (this.slides.findLast((slide) => slide.begin < time)?.begin ?? 0);
  }
}
