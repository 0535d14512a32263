// Why mode: walks through the reasoning, a frame at a time.

/** @import { Replay } from "../model/replay.js" */
/** @import { BoardView } from "../view/board.js" */
/** @import { Frame } from "./lesson.js" */
import { bringIntoSight, input, onClick, part, say, setText, showOnly } from "../dom.js";
import { keepWork, workOn } from "../memory/boards.js";
import { clamp, hasSpareLines } from "../model/puzzle.js";
import { STEPS } from "./lesson.js";
import { showListings } from "./listings.js";

/**
 * The steps whose last frame is their result. Their opening frame shows that result, for a user who
 * skips the details.
 */
const SUMMING_STEPS = ["sorting", "counting", "bound", "cost"];

/**
 * A step's frames, with an opening frame put first. The opening frame presents the step's general
 * idea, which a small screen leaves out of the other frames.
 * @type {(step: number, replay: Replay) => (() => Frame)[]}
 */
function framesOf(step, replay) {
  const [name, make] = STEPS[step];
  const frames = make(replay);
  const opening = () => {
    const { words, scene } = frames[SUMMING_STEPS.includes(name) ? frames.length - 1 : 0]();
    return { words: frames.length > 1 ? `${words} Press Details to go through it slowly.` : words, scene };
  };
  return [opening, ...frames];
}

export class Why {
  step = 0;
  frame = 0;
  /** @type {(() => Frame)[]} */
  frames = [];
  slider = input("frames");

  /**
   * @param {Replay} replay
   * @param {BoardView} view
   */
  constructor(replay, view) {
    this.replay = replay;
    this.view = view;
    this.slider.addEventListener("input", () => this.turnTo(this.step, this.slider.valueAsNumber));
    onClick("previous", () => this.advance(-1));
    onClick("next", () => this.advance(1));
    onClick("previous-step", () => this.skip(-1));
    onClick("next-step", () => this.skip(1));
  }

  /** @param {Replay} replay */
  enter(replay) {
    const [step, frame] = workOn(replay).lesson;
    this.step = step;
    this.replay = replay;
    this.frames = framesOf(this.step, replay);
    part("spare-note").hidden = !hasSpareLines(replay);
    this.turnTo(step, frame);
  }

  leave() {}

  /**
   * @param {KeyboardEvent} event
   * @returns {Record<string, () => void>}
   */
  keys({ shiftKey }) {
    return {
      " ": () => this.skip(1),
      arrowleft: () => (shiftKey ? this.skip(-1) : this.advance(-1)),
      arrowright: () => (shiftKey ? this.skip(1) : this.advance(1)),
      home: () => this.goTo(0, 0),
      end: () => this.goTo(STEPS.length - 1, 0),
    };
  }

  /** @param {number} way 1 or -1. */
  advance(way) {
    if (this.frames[this.frame + way]) this.goTo(this.step, this.frame + way);
    else if (STEPS[this.step + way]) this.goTo(this.step + way, way > 0 ? 0 : Infinity);
  }

  /** @param {number} way 1 or -1. */
  skip(way) {
    this.goTo(clamp(this.step + way, 0, STEPS.length - 1), this.step + way < STEPS.length ? 0 : Infinity);
  }

  /**
   * Turns to a frame, and scrolls to its text, which on a phone may be under the pinned board.
   * @param {number} step
   * @param {number} frame
   */
  goTo(step, frame) {
    this.turnTo(step, frame);
    bringIntoSight(part("progress"), part("status"));
  }

  /**
   * @param {number} step
   * @param {number} frame
   */
  turnTo(step, frame) {
    if (step !== this.step) {
      this.step = step;
      this.frames = framesOf(step, this.replay);
    }
    this.frame = Math.min(frame, this.frames.length - 1);
    keepWork(this.replay, { lesson: [step, this.frame] });
    this.show();
  }

  show() {
    const { step } = this;
    const [name] = STEPS[step];
    const { size, rooks, base } = this.replay;
    const last = this.frames.length - 1;
    const { words, scene, values = {} } = this.frames[this.frame]();
    showOnly("step", name);
    setText(part("step-number"), `Step ${step + 1} of ${STEPS.length}`);
    this.slider.max = String(last);
    this.slider.valueAsNumber = this.frame;
    this.slider.ariaValueText = `${this.frame + 1} of ${last + 1}`;
    for (const id of ["previous", "previous-step"]) part(id).ariaDisabled = String(step === 0 && this.frame === 0);
    for (const id of ["next", "next-step"])
      part(id).ariaDisabled = String(step === STEPS.length - 1 && this.frame === last);
    part("lesson").classList.toggle("opening", this.frame === 0);
    showListings(this.replay, name, values);
    this.view.show({ size, rooks, base, roomy: true, ...scene });
    say(words);
  }
}
