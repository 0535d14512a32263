// Watch mode: plays the plan.

/** @import { Replay } from "../model/replay.js" */
/** @import { TimedSlide } from "../model/timeline.js" */
/** @import { BoardView } from "../view/board.js" */
import { byId, input, isOn, onClick, part, reducedMotion, say, setOn, setText, showNumber } from "../dom.js";
import { axisOf, clamp, targetsOf } from "../model/puzzle.js";
import { MAX_MARKED_MOVES, wastedMoves } from "../model/replay.js";
import { Timeline } from "../model/timeline.js";
import { cellName, counted, figure, slideWords } from "../words.js";

/**
 * At normal speed a plan plays at `TICKS_A_SECOND`, or faster if it would otherwise take more than
 * `LONGEST_SECONDS`.
 */
const TICKS_A_SECOND = 2.2;
const LONGEST_SECONDS = 30;
const STEP_SECONDS = 0.16;

/**
 * Works out a plan's timeline, targets and wasted moves. If the plan does not end on a peaceful
 * board, the targets are those of a shortest plan.
 * @param {Replay} replay
 */
function studied(replay) {
  const timeline = new Timeline(replay, replay.slides);
  const targets = replay.peaceful ? timeline.end : targetsOf(replay);
  return { replay, timeline, targets, wasted: wastedMoves(replay) };
}

export class Watch {
  /**
   * The time shown moves from `time` towards `goal`. It moves at the chosen speed while playing,
   * and otherwise at `glide` ticks a second.
   */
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
    this.view = view;
    this.plan = studied(replay);
    this.timeline = this.plan.timeline;
    this.scrub.addEventListener("input", () => this.jump(this.scrub.valueAsNumber));
    onClick("one-at-a-time", () => this.changePace(false));
    onClick("all-at-once", () => this.changePace(true));
    onClick("play", () => this.toggle());
    onClick("back", () => this.step(-1, false));
    onClick("forward", () => this.step(1, false));
    onClick("first-wasted", () => this.jump(this.plan.wasted[0].index + 1));
    onClick("start", () => this.jump(0));
    onClick("end", () => this.jump(this.timeline.ticks));
  }

  /** @param {Replay} replay */
  enter(replay) {
    if (replay !== this.plan.replay) {
      this.plan = studied(replay);
      this.timeline = this.plan.timeline;
      this.time = 0;
    }
    const { wasted, timeline } = this.plan;
    part("pace").hidden = !replay.ours;
    part("wasted-legend").hidden = part("first-wasted").hidden = wasted.length === 0;
    // Fixed speeds are offered only for a long plan, where even a fraction of the normal speed is
    // too fast to follow.
    for (const option of [...this.speed.options].filter(({ value }) => value.endsWith("/s"))) {
      option.hidden = option.disabled = Number.parseInt(option.value, 10) > timeline.ticks / LONGEST_SECONDS / 4;
      if (option.hidden && option.selected) this.speed.value = "1";
    }
    byId("wasted-track", SVGSVGElement).setAttribute("viewBox", `0 0 ${timeline.ticks || 1} 1`);
    byId("wasted-ticks", SVGPathElement).setAttribute("d", wasted.map(({ index }) => `M${index} 0h1v1h-1z`).join(""));
    this.jump(this.time);
  }

  /** Stops the animation where it is, so that another mode can take over the board. */
  leave() {
    cancelAnimationFrame(this.frameRequest);
    this.time = Math.round(this.time);
    part("status").ariaLive = "polite";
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
      arrowup: () => this.changeSpeed(-1),
      arrowdown: () => this.changeSpeed(1),
      home: () => this.jump(0),
      end: () => this.jump(this.timeline.ticks),
    };
  }

  /** @param {number} notches How far to move down the list of speeds, which starts with the fastest. */
  changeSpeed(notches) {
    const offered = [...this.speed.options].filter(({ hidden }) => !hidden);
    offered[clamp(offered.findIndex(({ selected }) => selected) + notches, 0, offered.length - 1)].selected = true;
  }

  /** @param {boolean} together */
  changePace(together) {
    setOn("one-at-a-time", !together);
    setOn("all-at-once", together);
    const { timeline, time } = this.timeline.repaced(Math.round(this.time), together);
    this.timeline = timeline;
    this.time = time;
    this.glideTo(this.playing ? this.timeline.ticks : this.time, this.playing);
  }

  toggle() {
    if (this.playing) {
      this.glideTo(Math.ceil(this.time));
      return;
    }
    if (this.time >= this.timeline.ticks) this.jump(0);
    this.glideTo(this.timeline.ticks, true);
  }

  /**
   * @param {number} way 1 or -1.
   * @param {boolean} wholeSlide
   */
  step(way, wholeSlide) {
    const from = this.playing ? Math.round(this.time) : this.goal;
    const goal = wholeSlide ? this.timeline.boundary(from, way) : from + way;
    this.glideTo(clamp(goal, 0, this.timeline.ticks));
  }

  /** @param {number} time */
  jump(time) {
    if (time === 0 && this.plan.replay.ours) this.timeline = this.timeline.repaced(0, isOn("all-at-once")).timeline;
    this.time = time;
    this.glideTo(time);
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
    const rate = Number.parseFloat(this.speed.value) * (this.speed.value.endsWith("/s") ? 1 : normal);
    const reach = seconds * (this.playing ? rate : this.glide);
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
    const { timeline } = this;
    const { replay, targets, wasted } = this.plan;
    const shownTime = reducedMotion() ? Math.floor(this.time) : this.time;
    const { rooks, made, latest } = timeline.at(shownTime);
    const finished = this.time >= timeline.ticks;
    const illegal = (finished && replay.mark) || undefined;
    const focus = illegal?.from ?? rooks[(latest ?? timeline.slides[0])?.rook ?? 0];
    const highlight = finished || !latest || latest.together ? undefined : focus;
    this.view.show({ size: replay.size, base: replay.base, rooks, targets, wasted, highlight, focus, illegal });
    showNumber("made", made);
    this.scrub.max = String(timeline.ticks);
    this.scrub.valueAsNumber = Math.round(this.playing ? this.time : this.goal);
    this.scrub.ariaValueText = `${counted(made, "move")} made`;
    setText(part("play"), this.playing ? "Pause" : "Play");
    // A screen reader could not keep up with every slide.
    part("status").ariaLive = this.playing ? "off" : "polite";
    if (finished && replay.minimal) say("Peaceful, in the fewest moves possible.", "good");
    else if (latest && !finished) this.describe(latest, shownTime);
    else this.introduce();
  }

  introduce() {
    const { replay, wasted } = this.plan;
    const which = wasted.length < MAX_MARKED_MOVES ? "its" : `its first ${figure(wasted.length)}`;
    const [first] = wasted;
    const marks = first
      ? ` Arrows mark ${which} wasted moves. The first is move ${figure(first.index + 1)}: ${slideWords(first, replay.base)}`
      : "";
    const verdict = replay.illegal ? replay.verdict : `This plan is ${replay.verdict}`;
    if (replay.minimal)
      say("No two rooks may end in the same row or column. To learn how the minimum is found, choose “Why”.");
    else say(`${verdict}.${marks}`, replay.peaceful ? "wasted" : "bad");
  }

  /**
   * Describes the slide that is under way at `time`. Only its current move of one cell is ever
   * called wasted, since its other moves may be good.
   * @param {TimedSlide} slide
   * @param {number} time
   */
  describe(slide, time) {
    const { replay, wasted } = this.plan;
    const move = wasted.find(({ index }) => index === Math.ceil(time) - 1);
    if (move) {
      const [from, to] = [move.from, move.to].map((cell) => cellName(cell, replay.base));
      const which = slide.length === 1 ? "This move" : `On the way, the move from ${from} to ${to}`;
      say(`${slideWords(slide, replay.base)} ${which} is wasted: it brings the goal no nearer.`, "wasted");
    } else if (!slide.together) say(slideWords(slide, replay.base));
    else if (axisOf(slide) === 0) say("First every rook goes to its row. Those in one column keep their order.");
    else say("Now each rook is alone in its row, and goes to its column.");
  }
}
