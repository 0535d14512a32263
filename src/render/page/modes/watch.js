// Watch mode: plays the plan.

/** @import { BoardView } from "./board.js" */
/** @import { Replay, Slide } from "./model.js" */
import { byId, cellName, directionName, input, onClick, reducedMotion, say, setText, showNumber } from "./dom.js";
import { Timeline } from "./model.js";

/** At normal speed a short plan goes at this pace, and a long one takes this long. */
const TICKS_A_SECOND = 2.2;
const LONGEST_SECONDS = 30;
const STEP_SECONDS = 0.16;

export class Player {
  /** What is shown glides from `time` to `goal`, at `glide` ticks a second unless playing. */
  time = 0;
  goal = 0;
  glide = 0;
  playing = false;
  frameRequest = 0;
  scrub = input("scrub");
  speed = byId("speed", HTMLSelectElement);

  /**
   * @param {Replay} replay
   * @param {BoardView} view
   */
  constructor(replay, view) {
    this.replay = replay;
    this.view = view;
    this.timeline = new Timeline(replay, false);
    this.scrub.max = String(this.timeline.ticks);
    this.scrub.addEventListener("input", () => this.jump(this.scrub.valueAsNumber));
    byId("pace", HTMLElement).addEventListener("change", () => this.changePace());
    onClick("play", () => this.toggle());
    onClick("back", () => this.step(-1, false));
    onClick("forward", () => this.step(1, false));
    onClick("start", () => this.jump(0));
    onClick("end", () => this.jump(this.timeline.ticks));
  }

  /**
   * @param {KeyboardEvent} event
   * @returns {Record<string, () => void>}
   */
  keys(event) {
    return {
      " ": () => this.toggle(),
      arrowleft: () => this.step(-1, event.shiftKey),
      arrowright: () => this.step(1, event.shiftKey),
      arrowup: () => this.changeSpeed(1),
      arrowdown: () => this.changeSpeed(-1),
      home: () => this.jump(0),
      end: () => this.jump(this.timeline.ticks),
    };
  }

  /** @param {number} notches */
  changeSpeed(notches) {
    this.speed.selectedIndex = Math.max(0, Math.min(this.speed.length - 1, this.speed.selectedIndex + notches));
  }

  changePace() {
    const share = this.time / (this.timeline.ticks || 1);
    this.timeline = new Timeline(this.replay, input("all-at-once").checked);
    this.scrub.max = String(this.timeline.ticks);
    this.jump(Math.round(share * this.timeline.ticks));
  }

  toggle() {
    if (this.playing) {
      this.glideTo(Math.ceil(this.time));
      return;
    }
    if (this.time >= this.timeline.ticks) this.time = 0;
    this.glideTo(this.timeline.ticks, true);
  }

  /**
   * @param {number} way 1 or -1.
   * @param {boolean} wholeSlide
   */
  step(way, wholeSlide) {
    const from = this.playing ? Math.round(this.time) : this.goal;
    const goal = wholeSlide ? this.timeline.boundary(from, way) : from + way;
    this.glideTo(Math.max(0, Math.min(this.timeline.ticks, goal)));
  }

  /** @param {number} time */
  jump(time) {
    this.time = time;
    this.glideTo(time);
  }

  /** Stops where it is, for another mode to take over the board. */
  leave() {
    this.jump(Math.round(this.time));
  }

  /**
   * @param {number} goal
   * @param {boolean} playing
   */
  glideTo(goal, playing = false) {
    if (!playing && reducedMotion()) this.time = goal;
    this.goal = goal;
    this.playing = playing;
    this.glide = Math.abs(goal - this.time) / STEP_SECONDS;
    cancelAnimationFrame(this.frameRequest);
    this.advance(0);
  }

  /** @param {number} seconds */
  advance(seconds) {
    const normal = Math.max(TICKS_A_SECOND, this.timeline.ticks / LONGEST_SECONDS);
    const reach = seconds * (this.playing ? normal * Number(this.speed.value) : this.glide);
    const left = this.goal - this.time;
    if (Math.abs(left) <= reach) {
      this.time = this.goal;
      this.playing = false;
    } else {
      this.time += Math.sign(left) * reach;
      const now = performance.now();
      this.frameRequest = requestAnimationFrame(() => this.advance(Math.min(0.1, (performance.now() - now) / 1000)));
    }
    this.show();
  }

  show() {
    const { replay, timeline } = this;
    const { rooks, made, latest } = timeline.at(reducedMotion() ? Math.floor(this.time) : this.time);
    const finished = this.time >= timeline.ticks;
    this.view.show({
      rooks,
      targets: () => timeline.end,
      highlighted: finished || timeline.together ? undefined : latest?.rook,
      mark: finished && replay.mark ? { ...replay.mark, illegal: true } : undefined,
    });
    showNumber("made", made);
    this.scrub.valueAsNumber = Math.round(this.playing ? this.time : this.goal);
    this.scrub.setAttribute("aria-valuetext", `${made} moves made`);
    setText(byId("play", HTMLElement), this.playing ? "Pause" : "Play");
    // A screen reader could not keep up with every slide.
    byId("status", HTMLElement).ariaLive = this.playing ? "off" : "polite";
    if (finished && replay.minimal) say("Peaceful, in the fewest moves possible.", "good");
    else if (finished) say(`${replay.verdict}.`, replay.illegal ? "bad" : "wasted");
    else say(this.describe(latest));
  }

  /** @param {Slide | undefined} slide */
  describe(slide) {
    const { base, illegal } = this.replay;
    if (!slide) {
      const goal = "The goal is no two rooks in a row or a column, moving one cell at a time.";
      return illegal ? "This plan has an illegal move. The replay stops there and marks it." : goal;
    }
    if (this.timeline.together) {
      return slide.from[1] === slide.to[1]
        ? "First every rook goes to its row. Those in one column keep their order."
        : "Now each rook is alone in its row, and goes to its column.";
    }
    const [from, to] = [slide.from, slide.to].map((cell) => cellName(cell, base));
    return `Rook ${slide.rook + base} goes ${directionName(slide)}, from ${from} to ${to}.`;
  }
}
