// Notes in the tab's storage that a learner's code is running. A page that opens and finds the note
// knows that the one before it crashed, because any other ending removes the note.

import { ifAllowed } from "./store.js";

const RUNNING_KEY = "nrooks-running";

/** @param {boolean} isRunning */
export function noteRunning(isRunning) {
  ifAllowed(() => (isRunning ? sessionStorage.setItem(RUNNING_KEY, "yes") : sessionStorage.removeItem(RUNNING_KEY)));
}

/** Starts to watch for a crash of this page, and returns whether the page before it crashed. */
export function watchForCrash() {
  const hasCrashed = Boolean(ifAllowed(() => sessionStorage.getItem(RUNNING_KEY)));
  noteRunning(false);
  window.addEventListener("pagehide", () => noteRunning(false));
  return hasCrashed;
}
