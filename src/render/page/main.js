// Starts the page, and holds its board and its mode.

/** @import { Data, Replay } from "./model/replay.js" */
import { byId, isOn, onClick, part, say, setOn, setText, showNumber, showOnly } from "./dom.js";
import { listenToKeys } from "./keys.js";
import { address, keepInAddress, restoreTheme, switchTheme } from "./memory.js";
import { BadBoard, listOf, readBoard } from "./model/lists.js";
import { replayFrom, replayOf } from "./model/replay.js";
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
};

/** @typedef {keyof typeof modes} Mode */
const MODES = /** @type {Mode[]} */ (Object.keys(modes));
let [shown, mode] = [original, MODES[0]];

/** @type {(replay: Replay, next: Mode) => void} */
function present(replay, next) {
  modes[mode].leave();
  [shown, mode] = [replay, next];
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
  keepInAddress("board", replay === original ? undefined : listOf(replay));
  keepInAddress("mode", next);
  present(replay, next);
}

function followAddress() {
  const list = address().get("board");
  const next = MODES.find((name) => name === address().get("mode")) ?? MODES[0];
  try {
    present(list === null ? original : replayOf(readBoard(list).board), next);
  } catch (error) {
    if (!(error instanceof BadBoard)) throw error;
    present(original, next);
    say(`The board in the address is refused: ${error.message}. This is the page's own board.`, "bad");
  }
}

for (const name of MODES) onClick(`mode-${name}`, () => choose(shown, name));
for (const id of ["targets", "zoom"]) {
  onClick(id, () => {
    setOn(id, !isOn(id));
    view.redraw();
  });
}
onClick("theme", switchTheme);
followPointer(view, () => (mode === "practice" || mode === "edit" ? modes[mode] : undefined));
listenToKeys((event) => ({
  ...modes[mode].keys(event),
  ...Object.fromEntries(MODES.map((name, index) => [index + 1, () => choose(shown, name)])),
  t: () => part("targets").click(),
  z: () => part("zoom").click(),
}));
window.addEventListener("hashchange", followAddress);
restoreTheme();
followAddress();
