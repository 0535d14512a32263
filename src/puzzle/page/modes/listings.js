// The code of both methods, in Python, with room beside each line for its running value.

/** @import { Replay } from "../model/replay.js" */
import { addElement, part } from "../dom.js";
import { hasSpareLines } from "../model/puzzle.js";

/**
 * For each method, its lines of code. A line may come with the name of the value to show beside it.
 * @type {(replay: Replay) => Record<string, string[][]>}
 */
function listings(replay) {
  const spare = hasSpareLines(replay);
  const isFromZero = replay.base === 0;
  const start = [
    ["moves = 0"],
    ["for axis in rows, cols:", "axis"],
    ...(spare ? [["  used = ...  # the cheapest lines"]] : []),
  ];
  const pairs = spare ? "zip(used, order)" : `enumerate(order${isFromZero ? "" : ", 1"})`;
  const lines = spare ? "every_line" : `range(${isFromZero ? "n" : "1, n + 1"})`;
  return {
    sorting: [
      ...start,
      ["  order = sorted(axis)", "prepare"],
      [`  for target, line in ${pairs}:`, "turn"],
      ["    moves += abs(line - target)", "add"],
    ],
    counting: [
      ...start,
      ["  count = Counter(axis)", "prepare"],
      ["  surplus = 0"],
      [`  for line in ${lines}:`, "turn"],
      [`    surplus += count[line] - ${spare ? "(line in used)" : "1"}`, "surplus"],
      ["    moves += abs(surplus)", "add"],
    ],
  };
}

/**
 * Shows the code of both methods, with `values` beside the lines of the method named `running`.
 * @type {(replay: Replay, running: string, values: Record<string, string>) => void}
 */
export function showListings(replay, running, values) {
  for (const [method, lines] of Object.entries(listings(replay))) {
    const listing = part(`${method}-code`);
    listing.replaceChildren();
    for (const [code, name] of lines) {
      const line = addElement(listing, "div");
      addElement(line, "code", code);
      if (method === running && values[name]) addElement(line, "samp", values[name]);
    }
  }
}
