// Starts the page, and holds its board and its mode.

/** @import { Data, Replay } from "./model/replay.js" */
import { byId, isOn, onClick, part, setOn, setText, showNumber, showOnly } from "./dom.js";
import { listenToKeys } from "./keys.js";
import { address, keepInAddress, rememberForBack, restoreTheme, switchTheme } from "./memory.js";
import { BadBoard, listOf, MAX_SIDE, readBoard } from "./model/lists.js";
import { replayFrom, replayOf } from "./model/replay.js";
import { randomBoard } from "./model/shapes.js";
import { Code } from "./modes/code.js";
import { Edit } from "./modes/edit.js";
import { Practice } from "./modes/practice.js";
import { Watch } from "./modes/watch.js";
import { Why } from "./modes/why.js";
import { BoardView } from "./view/board.js";
import { followPointer } from "./view/pointer.js";
import { counted } from "./words.js";

/** @type {Data} */
const data = JSON.parse(byId("replay", HTMLScriptElement).text);
const original = replayFrom(data);
const view = new BoardView(data.outline);
const modes = {
  watch: new Watch(original, view),
  why: new Why(original, view),
  practice: new Practice(original, view),
  edit: new Edit(original, view, (edited) => choose(edited, "edit")),
  code: new Code(original, view, (failing) => choose(failing, "code")),
};

/** @typedef {keyof typeof modes} Mode */
const MODES = /** @type {Mode[]} */ (Object.keys(modes));
let shown = original;
let mode = MODES[0];
const letGo = followPointer(view, () => (mode === "practice" || mode === "edit" ? modes[mode] : undefined));

/** @type {(replay: Replay, next: Mode, notice?: string) => void} */
function present(replay, next, notice = "") {
  letGo();
  setText(part("notice"), notice);
  part("notice").hidden = !notice;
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
  modes[mode].enter(replay);
}

/** @type {(replay: Replay, next: Mode) => void} */
function choose(replay, next) {
  keepInAddress(replay === original ? undefined : listOf(replay), next);
  present(replay, next);
}

/** @param {Mode} next */
function switchMode(next) {
  if (mode !== "edit" || modes.edit.settle()) choose(shown, next);
}

function followAddress() {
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
for (const name of /** @type {Mode[]} */ (["why", "watch"])) {
  onClick(`see-${name}`, () => {
    rememberForBack();
    switchMode(name);
  });
}
onClick("write-code", () => switchMode("code"));
onClick("another-board", () =>
  choose(replayOf(randomBoard(Math.min(shown.rooks.length + 1, MAX_SIDE), "cluster")), "practice"),
);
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
window.addEventListener("hashchange", followAddress);
restoreTheme();
followAddress();
