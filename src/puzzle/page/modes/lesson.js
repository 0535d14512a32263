// What each step of Why mode says and draws about the current board. The text that holds for every
// board is in `page.html`.

/** @import { Axis, Point, Slide, Way } from "../model/puzzle.js" */
/** @import { Replay } from "../model/replay.js" */
/** @import { Extras } from "../view/board.js" */
import {
  AXES,
  axisMoves,
  axisOf,
  bordersOf,
  isInside,
  lineCounts,
  onLine,
  played,
  rookAt,
  slidesTo,
  sortedWays,
  stepTowards,
  sum,
  targetsOf,
} from "../model/puzzle.js";
import { borderWords, counted, directionName, figure, LINE_NAMES, signed, slideWords } from "../words.js";

/**
 * @typedef {object} Frame
 * @property {string} words
 * @property {Extras & {rooks?: Point[]}} [scene]
 * @property {Record<string, string>} [values] What to show beside the lines of the step's code.
 *
 * @typedef {(replay: Replay) => (() => Frame)[]} Step Gives a step's frames. Each is built only when shown.
 */

const AXIS_VARIABLES = ["rows", "cols"];

/** @type {(lit?: number[]) => Extras["shadows"]} */
const bothShadows = (lit = []) => AXES.map(() => ({ ways: [], lit }));

/** @type {(axis: Axis, ways: Way[], lit: number[]) => Extras["shadows"]} */
const shadowsWithWays = (axis, ways, lit) =>
  AXES.map((other) => (other === axis ? { ways, lit } : { ways: [], lit: [] }));

/** @type {(replay: Replay, axis: Axis, way: Way) => Slide} */
const slideOf = ({ rooks }, axis, { rook, target }) => ({
  rook,
  from: rooks[rook],
  to: onLine(rooks[rook], axis, target),
});

/** @type {(way: Way) => number} */
const lengthOf = ({ line, target }) => Math.abs(line - target);

/** @type {(replay: Replay) => string} */
const totalWords = (replay) =>
  `${figure(axisMoves(replay, 0))} for rows + ${figure(axisMoves(replay, 1))} for columns = ${counted(replay.minimum, "move")}`;

/**
 * Formats a short list in full. Of a long list, shows only the items around `index`.
 * @type {(items: number[], index: number) => string}
 */
function excerpt(items, index) {
  if (items.length <= 8) return `[${items.join(", ")}]`;
  const start = Math.max(0, Math.min(index - 2, items.length - 6));
  const shown = [start > 0 ? ["…"] : [], items.slice(start, start + 6), start + 6 < items.length ? ["…"] : []];
  return `[${shown.flat().join(", ")}]`;
}

/** @type {Step} */
function goal(replay) {
  const crowded = AXES.flatMap((axis) => lineCounts(replay, axis).map((count, line) => ({ axis, line, count })));
  const { axis, line, count } = crowded.reduce((fullest, next) => (next.count > fullest.count ? next : fullest));
  if (count === 1) return [() => ({ words: "This board is peaceful already. Choose “Edit” to make another." })];
  const fullest = `${LINE_NAMES[axis]} ${line + replay.base} holds ${count} rooks`;
  const end = `This is one way to end. It takes ${counted(replay.minimum, "move")}, and the next steps show why no way takes fewer.`;
  return [
    () => ({ words: `The margins show how many rooks each line holds. Here ${fullest}, but only one may stay there.` }),
    () => ({ words: end, scene: { rooks: targetsOf(replay) } }),
  ];
}

/**
 * Finds a legal step on this axis, preferring one that brings a rook nearer to its target.
 * @type {(replay: Replay, axis: Axis) => Slide | undefined}
 */
function someStep(replay, axis) {
  const steps = replay.rooks.flatMap((from, rook) =>
    [1, -1].map((way) => ({ rook, from, to: onLine(from, axis, from[axis] + way) })),
  );
  const isLegal = (/** @type {Slide} */ { to }) => isInside(replay, to) && rookAt(replay, to) === undefined;
  return stepTowards(replay, targetsOf(replay), [axis]) ?? steps.find(isLegal);
}

/** @type {Step} */
function shadows(replay) {
  const steps = AXES.flatMap((axis) => someStep(replay, axis) ?? []);
  /** @type {(rook: number, rooks: Point[]) => Frame["scene"]} */
  const casting = (rook, rooks) => ({ rooks, highlight: rooks[rook], rays: rooks[rook], shadows: bothShadows([rook]) });
  const first = steps[0]?.rook ?? 0;
  const [row, col] = replay.rooks[first].map((line) => line + replay.base);
  const words = `Rook ${first + replay.base} casts one shadow to the right, on row ${row}, and one below, on column ${col}.`;
  return [
    () => ({ words, scene: casting(first, replay.rooks) }),
    ...steps.map((step) => () => {
      const [moves, stays] = [axisOf(step), 1 - axisOf(step)].map((axis) => LINE_NAMES[axis]);
      return {
        words: `If rook ${step.rook + replay.base} goes ${directionName(step)}, its ${moves} shadow moves by one. Its ${stays} shadow stays where it is.`,
        scene: { ...casting(step.rook, played(replay, [step]).rooks), arrows: [step] },
      };
    }),
  ];
}

/** @type {Step} */
function sorting(replay) {
  let moves = 0;
  const frames = AXES.flatMap((axis) => {
    const ways = sortedWays(replay, axis);
    const name = LINE_NAMES[axis];
    const order = ways.map(({ line }) => line + replay.base);
    return ways.map((way, rank) => {
      const before = moves;
      const length = lengthOf(way);
      const line = order[rank];
      const target = way.target + replay.base;
      const trip = length === 0 ? `stays in ${name} ${line}` : `goes from ${name} ${line} to ${name} ${target}`;
      moves += length;
      return () => ({
        words: `Sorted by ${name}, rook ${way.rook + replay.base} comes ${rank === 0 ? "first" : "next"}. It ${trip}, which takes ${counted(length, "move")}.`,
        scene: {
          highlight: replay.rooks[way.rook],
          arrows: [slideOf(replay, axis, way)],
          shadows: shadowsWithWays(axis, ways.slice(0, rank + 1), [way.rook]),
        },
        values: {
          axis: AXIS_VARIABLES[axis],
          prepare: excerpt(order, rank),
          turn: `${target}, ${line}`,
          add: `${before} + ${length} = ${before + length}`,
        },
      });
    });
  });
  const sorted = { shadows: AXES.map((axis) => ({ ways: sortedWays(replay, axis), lit: [] })) };
  return [
    ...frames,
    () => ({ words: `In all: ${totalWords(replay)}.`, scene: sorted, values: { add: String(moves) } }),
  ];
}

/**
 * Finds the two rooks that would add the most moves by swapping their targets.
 * @type {(replay: Replay) => {axis: Axis, pair: Way[], loss: number} | undefined}
 */
function worstSwap(replay) {
  let worst;
  for (const axis of AXES) {
    const ways = sortedWays(replay, axis);
    for (const [rank, first] of ways.entries()) {
      for (const second of ways.slice(rank + 1).filter(({ line }) => line > first.line)) {
        const loss = 2 * Math.max(0, Math.min(second.line, second.target) - Math.max(first.line, first.target));
        if (!worst || loss > worst.loss) worst = { axis, pair: [first, second], loss };
      }
    }
  }
  return worst;
}

/** @type {Step} */
function uncrossing(replay) {
  const swap = worstSwap(replay);
  if (!swap) return [() => ({ words: "A single rook has no other rook to pass.", scene: { shadows: bothShadows() } })];
  const { axis, pair, loss } = swap;
  const crossed = pair.map((way, index) => ({ ...way, target: pair[1 - index].target }));
  const rooks = pair.map(({ rook }) => rook);
  /** @type {(ways: Way[]) => string} */
  const cost = (ways) => `${ways.map(lengthOf).join(" + ")} = ${counted(sum(ways.map(lengthOf)), "move")}`;
  /** @type {(ways: Way[]) => Extras} */
  const scene = (ways) => ({
    focus: replay.rooks[rooks[0]],
    arrows: ways.map((way) => slideOf(replay, axis, way)),
    shadows: shadowsWithWays(axis, ways, rooks),
  });
  const names = rooks.map((rook) => rook + replay.base).join(" and ");
  const name = LINE_NAMES[axis];
  const gain = loss > 0 ? `Swapping back saves ${counted(loss, "move")}` : "Swapping back costs the same";
  return [
    () => ({
      words: `Suppose that rooks ${names} got each other's target ${name}s by mistake. They would need ${cost(crossed)}. ${gain}.`,
      scene: scene(crossed),
    }),
    () => ({ words: `With their own targets, they need ${cost(pair)}.`, scene: scene(pair) }),
  ];
}

/** @type {Step} */
function counting(replay) {
  let moves = 0;
  const frames = AXES.flatMap((axis) => {
    const borders = bordersOf(replay, targetsOf(replay), axis);
    const counts = lineCounts(replay, axis);
    return borders.map((border) => {
      const { line, surplus } = border;
      const before = moves;
      const carried = borders[line - 1]?.surplus ?? 0;
      const isEdge = line === borders.length - 1;
      const edge = `After the last ${LINE_NAMES[axis]} comes the board's edge, where the surplus is always 0.`;
      moves += Math.abs(surplus);
      return () => ({
        words: isEdge
          ? edge
          : `${borderWords(border, replay)} So the border after ${LINE_NAMES[axis]} ${line + replay.base} has a surplus of ${signed(surplus)}.`,
        scene: { borders: borders.slice(0, line + 1), isLastBorderLit: true, focus: onLine([0, 0], axis, line) },
        values: {
          axis: AXIS_VARIABLES[axis],
          prepare: excerpt(counts, line),
          turn: String(line + replay.base),
          surplus: `${carried} + ${counts[line]} - ${carried + counts[line] - surplus} = ${surplus}`,
          add: `${before} + ${Math.abs(surplus)} = ${before + Math.abs(surplus)}`,
        },
      });
    });
  });
  return [
    ...frames,
    () => ({
      words: `In all: ${totalWords(replay)}, as by sorting.`,
      scene: { borders: AXES.flatMap((axis) => bordersOf(replay, targetsOf(replay), axis).slice(0, -1)) },
      values: { add: String(moves) },
    }),
  ];
}

/** @type {Step} */
const bound = (replay) =>
  AXES.map((axis) => () => {
    const borders = bordersOf(replay, targetsOf(replay), axis).slice(0, -1);
    const crossings = borders.map(({ surplus }) => Math.abs(surplus));
    const terms = crossings.length > 1 && crossings.length < 12 ? `${crossings.join(" + ")} = ` : "";
    const need = `The borders between ${LINE_NAMES[axis]}s need ${terms}${counted(sum(crossings), "crossing")}`;
    const all = axis === 1 ? ` Rows and columns together need ${figure(replay.minimum)}.` : "";
    return { words: `${need}.${all}`, scene: { borders } };
  });

/** @type {Step} */
function apart(replay) {
  const slides = slidesTo(replay.rooks, targetsOf(replay));
  /** @type {Record<string, string>} */
  const reasons = {
    up: "Of the rooks that go up, the highest moves first.",
    down: "Of the rooks that go down, the lowest moves first.",
  };
  const frames = slides.map((slide, index) => () => ({
    words: `${reasons[directionName(slide)] ?? "Each rook is alone in its row now."} ${slideWords(slide, replay.base)}`,
    scene: { rooks: played(replay, slides.slice(0, index)).rooks, highlight: slide.from, arrows: [slide] },
  }));
  const words = `Peaceful in ${counted(replay.minimum, "move")}, and no rook met another.`;
  return [...frames, () => ({ words, scene: { rooks: targetsOf(replay) } })];
}

/** @type {Step} */
function cost(replay) {
  const count = replay.rooks.length;
  // These are the comparisons of a merge sort, in its worst case.
  const levels = Math.ceil(Math.log2(count));
  const sorts = counted(count * levels - 2 ** levels + 1, "comparison");
  const here = `With ${counted(count, "rook")}, sorting the rows takes at most ${sorts}, and counting takes ${counted(count, "addition")}.`;
  return [
    () => ({
      words: `${here} With a million rooks, that is 19 million comparisons against one million additions.`,
    }),
  ];
}

/** The lesson's steps in order, each under the name that `page.html` gives it. */
export const STEPS = Object.entries({ goal, shadows, sorting, uncrossing, counting, bound, apart, cost });
