// Decides whether a key press goes to the focused control or to the current mode.

import { byId, onClick, part } from "./dom.js";

/** @typedef {Record<string, (() => void) | undefined>} Actions By the key's name in lower case. */

const focusBoard = () => part("stage").focus({ preventScroll: true });

/** Whether the focused control has a use of its own for the key. */
function controlTakes(/** @type {KeyboardEvent} */ { target, key }) {
  if (!(target instanceof Element) || key === "Escape") return false;
  if (target.matches("textarea, [type=number], #shape")) return true;
  if (target.matches("select")) return [" ", "ArrowUp", "ArrowDown"].includes(key);
  return key === " " && target.matches("button, summary");
}

/** @type {(actionsFor: (event: KeyboardEvent) => Actions) => void} */
export function listenToKeys(actionsFor) {
  const help = byId("keys", HTMLDialogElement);
  // A closing dialog returns the focus to where it was, so focus the board before opening the help.
  const showHelp = () => {
    focusBoard();
    help.showModal();
    part("keys-title").focus();
  };
  onClick("show-keys", showHelp);

  // Once a setting is changed or a button is clicked, the focus returns to the board so that the
  // keys act on the board again. The controls of Code mode keep the focus.
  part("speed").addEventListener("change", focusBoard);
  document.addEventListener("click", ({ target, detail }) => {
    if (!(target instanceof Element) || help.open || document.activeElement?.matches("textarea")) return;
    if (target.closest("#coding, #result, #help") && target.checkVisibility()) return;
    if (target.closest(detail > 0 ? "button" : "[aria-pressed], #theme")) focusBoard();
  });

  document.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || controlTakes(event)) return;
    /** @type {Actions} */
    const actions = help.open ? { "?": () => help.close() } : { ...actionsFor(event), "?": showHelp };
    const action = actions[event.key.toLowerCase()];
    if (!action) return;
    event.preventDefault();
    if (!help.open && !(event.target instanceof HTMLInputElement && event.target.type === "range")) focusBoard();
    action();
  });
}
