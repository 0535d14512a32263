// Starts the page, and sends each key to the mode at hand.

/** @import { Replay } from "./model.js" */
import { BoardView } from "./board.js";
import { byId, counted, input, onClick, setText, showNumber } from "./dom.js";
import { Player } from "./player.js";
import { Practice } from "./practice.js";

/** Past this side, cells are too small to tap on a phone. */
const SIDE_WORTH_ZOOMING = 12;

/** @type {Replay} */
const replay = JSON.parse(byId("replay", HTMLScriptElement).text);
const [rows, cols] = replay.size;
const summary = `${counted(replay.rooks.length, "rook")} on a board of ${rows}×${cols}`;

document.title = `${replay.title} – nrooks`;
setText(byId("title", HTMLElement), replay.title);
setText(byId("subtitle", HTMLElement), summary);
showNumber("minimum", replay.minimum);
byId("modes", HTMLElement).hidden = Math.max(rows, cols) > replay.rooks.length;
byId("pace", HTMLElement).hidden = !replay.ours;
byId("zoom-option", HTMLElement).hidden = Math.max(rows, cols) <= SIDE_WORTH_ZOOMING;

const view = new BoardView(replay);
const player = new Player(replay, view);
const practice = new Practice(replay, view);
const mode = () => (input("mode-practice").checked ? practice : player);
view.svg.ariaLabel = summary;
mode().show();

byId("modes", HTMLElement).addEventListener("change", () => {
  player.leave();
  practice.leave();
  mode().show();
});

// After a click, the keys belong to the board and not to the control that was clicked.
for (const id of ["panel", "theme"]) {
  byId(id, HTMLElement).addEventListener("click", (event) => {
    const byPointer = event instanceof PointerEvent && event.pointerType !== "";
    if (byPointer && !(event.target instanceof HTMLSelectElement)) view.svg.focus({ preventScroll: true });
  });
}

onClick("theme", () => {
  const { style } = document.documentElement;
  const isDark = style.colorScheme ? style.colorScheme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  style.colorScheme = isDark ? "light" : "dark";
});

const help = byId("keys", HTMLDialogElement);
const toggleHelp = () => (help.open ? help.close() : help.showModal());
onClick("show-keys", toggleHelp);

/** Whether the focused control has a use of its own for the key. */
function controlTakes(/** @type {KeyboardEvent} */ { target, key }) {
  if (!(target instanceof Element)) return false;
  if (key === " ") return target.matches("button, select, [type=checkbox]");
  return key.length > 1 && target.matches("select, [type=radio]");
}

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || controlTakes(event)) return;
  /** @type {Record<string, (() => void) | undefined>} */
  const actions = help.open ? {} : { ...mode().keys(event), t: () => input("targets").click() };
  const action = event.key === "?" ? toggleHelp : actions[event.key.toLowerCase()];
  if (action) {
    event.preventDefault();
    action();
  }
});
