// Decides whether a key is for the focused control or for the mode at hand.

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
  // A dialog gives the focus back to where it was.
  const showHelp = () => {
    focusBoard();
    help.showModal();
    part("keys-title").focus();
  };
  onClick("show-keys", showHelp);

  // A setting hands the keys to the board once it is set, and so does any button after a click, but in Code.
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
