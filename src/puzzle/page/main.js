// Starts the page, and holds its board and its mode.

/** @import { BoardName } from "./memory/places.js" */
/** @import { Data, Replay } from "./model/replay.js" */
import { byId, isOn, onClick, part, setOn, setText, showNumber, showOnly } from "./dom.js";
import { listenToKeys } from "./keys.js";
import { adoptReleasedWork } from "./memory/boards.js";
import { watchForCrash } from "./memory/crash.js";
import { address, addToHistory, keptEarlierBoards } from "./memory/places.js";
import { followOtherTabs } from "./memory/store.js";
import { BadBoard, listOf, readBoard } from "./model/lists.js";
import { replayFrom, replayOf } from "./model/replay.js";
import { Code } from "./modes/code.js";
import { Edit } from "./modes/edit.js";
import { Practice } from "./modes/practice.js";
import { Watch } from "./modes/watch.js";
import { Why } from "./modes/why.js";
import { BoardView } from "./view/board.js";
import { followPointer } from "./view/pointer.js";
import { restoreTheme, switchTheme } from "./view/theme.js";
import { counted } from "./words.js";

const CRASH_NOTICE =
  "This page crashed while your code was running, probably because the code used too much memory. " +
  "Look for a very large list or string before you run it again.";

/** @type {Data} */
const data = JSON.parse(byId("replay", HTMLScriptElement).text);
const original = replayFrom(data);
const view = new BoardView(data.outline);
const modes = {
  watch: new Watch(original, view),
  why: new Why(original, view),
  practice: new Practice(original, view, changeBoard),
  edit: new Edit(original, view, changeBoard, returnToPreviousBoard),
  code: new Code(original, view, changeBoard),
};

/** @typedef {keyof typeof modes} Mode */
const MODES = /** @type {Mode[]} */ (Object.keys(modes));
let shown = original;
let mode = MODES[0];
/** @type {BoardName[]} The boards that led to the one that is shown. */
let earlierBoards = [];
const letGo = followPointer(view, () => (mode === "practice" || mode === "edit" ? modes[mode] : undefined));

/** @type {(replay: Replay) => BoardName} */
const boardNameOf = (replay) => (replay === original ? null : listOf(replay));

/** @param {string} notice */
function showNotice(notice) {
  setText(part("notice"), notice);
  part("notice").hidden = !notice;
}

/** @type {(replay: Replay, next: Mode, notice?: string) => void} */
function present(replay, next, notice = "") {
  letGo();
  showNotice(notice);
  modes[mode].leave();
  shown = replay;
  mode = next;
  const summary = `${counted(replay.rooks.length, "rook")} on a board of ${replay.size.join("×")}`;
  document.title = `${replay.title} – nrooks`;
  setText(part("title"), replay.title);
  setText(part("subtitle"), summary);
  part("stage").ariaLabel = summary;
  showNumber("minimum", replay.minimum);
  for (const name of MODES) setOn(`mode-${name}`, name === mode);
  showOnly("mode", mode);
  part("previous-board").hidden = earlierBoards.length === 0;
  modes[mode].enter(replay);
}

/**
 * Every change of the board or the mode comes through here, so that Back can take it back.
 * @type {(replay: Replay, next: Mode) => void}
 */
function visit(replay, next) {
  const board = boardNameOf(replay);
  if (board !== boardNameOf(shown) || next !== mode) addToHistory({ board, mode: next, earlier: earlierBoards });
  if (next !== mode) window.scrollTo(0, 0);
  present(replay, next);
}

/** @param {Mode} next */
function switchMode(next) {
  if (mode !== "edit" || modes.edit.settle()) visit(shown, next);
}

/** @param {Replay} replay */
function changeBoard(replay) {
  if (boardNameOf(replay) !== boardNameOf(shown)) earlierBoards.push(boardNameOf(shown));
  visit(replay, mode);
}

/** Returns whether there is a previous board. */
function returnToPreviousBoard() {
  const previous = earlierBoards.pop();
  if (previous === undefined) return false;
  visit(previous === null ? original : replayOf(readBoard(previous).board), mode);
  return true;
}

function followAddress() {
  earlierBoards = keptEarlierBoards();
  const fields = address();
  const list = fields.get("board");
  const named = fields.get("mode");
  const next = MODES.find((name) => name === named) ?? MODES[0];
  const stray = [...fields.keys()].find((key) => key !== "board" && key !== "mode");
  const unknown = named !== undefined && named !== next ? named : stray;
  const doubt = unknown === undefined ? "" : `“${unknown.slice(0, 24)}” in the address means nothing to this page. `;
  try {
    const { board, base } = list === undefined ? { base: 0 } : readBoard(list);
    const renumbered =
      base === 0 ? "" : "The board in the address was read as counting from 1. The page counts from 0.";
    const isShown = board && shown !== original && listOf(board) === listOf(shown);
    present(isShown ? shown : board ? replayOf(board) : original, next, doubt + renumbered);
  } catch (error) {
    if (!(error instanceof BadBoard)) throw error;
    present(original, next, `The board in the address is refused: ${error.message}. This is the page's own board.`);
  }
}

for (const name of MODES) onClick(`mode-${name}`, () => switchMode(name));
onClick("see-why", () => switchMode("why"));
onClick("see-watch", () => switchMode("watch"));
onClick("write-code", () => switchMode("code"));
onClick("previous-board", returnToPreviousBoard);
for (const id of ["targets", "zoom"]) {
  onClick(id, () => {
    setOn(id, !isOn(id));
    view.redraw();
  });
}
onClick("theme", switchTheme);
listenToKeys((event) => ({
  ...modes[mode].keys(event),
  ...Object.fromEntries(MODES.map((name, index) => [index + 1, () => switchMode(name)])),
  escape: letGo,
  t: () => part("targets").click(),
  z: () => part("zoom").click(),
}));
window.addEventListener("popstate", followAddress);
followOtherTabs(() => {
  const current = modes[mode];
  if ("catchUp" in current) current.catchUp();
});
adoptReleasedWork();
restoreTheme();
followAddress();
if (watchForCrash()) showNotice(CRASH_NOTICE);
