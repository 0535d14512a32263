// Keeps the learner's work in the browser's storage, which all tabs share. This folder is all that
// the page remembers:
//
// - `draft.js` keeps code, by language.
// - `boards.js` keeps moves and the like, by board.
// - `places.js` keeps the board and the mode, in the tab's history.
// - `crash.js` keeps whether code is running.
//
// A tab reads a value just before it changes it, so it never writes an old copy over a newer one.

/** How many characters a list may take in storage. A browser allows about five million in all. */
const MOST_KEPT_CHARACTERS = 500_000;

/**
 * The texts that the browser refused to store, by key. They last until the page is closed.
 * @type {Map<string, string>}
 */
const unsaved = new Map();

/**
 * Runs `action`, and returns undefined if the browser forbids it. Its storage may be full, or the
 * page may be in a sandboxed frame, as in a notebook. The page must work there too.
 * @template T
 * @param {() => T} action
 */
export function ifAllowed(action) {
  try {
    return action();
  } catch (error) {
    if (error instanceof DOMException) return undefined;
    throw error;
  }
}

/** @type {(key: string) => string | undefined} */
export const keptText = (key) =>
  unsaved.get(key) ?? ifAllowed(() => localStorage.getItem(`nrooks-${key}`)) ?? undefined;

/** @type {(key: string, text: string) => void} */
export function keepText(key, text) {
  unsaved.set(key, text);
  ifAllowed(() => {
    localStorage.setItem(`nrooks-${key}`, text);
    unsaved.delete(key);
  });
}

/** @type {(key: string) => boolean} */
export const isUnsaved = (key) => unsaved.has(key);

/**
 * Drops the oldest of `items`, which come first, until the rest fit in storage. The newest always
 * stays.
 * @template T
 * @param {T[]} items
 */
export function newestThatFit(items) {
  let characters = 0;
  const lastDropped = items.findLastIndex((item) => {
    characters += JSON.stringify(item).length;
    return characters > MOST_KEPT_CHARACTERS;
  });
  return items.slice(Math.min(lastDropped + 1, items.length - 1));
}

/**
 * Calls `catchUp` whenever another tab may have changed what is kept. A tab that was asleep hears
 * nothing from the storage, so it also catches up when it is shown again.
 * @param {() => void} catchUp
 */
export function followOtherTabs(catchUp) {
  window.addEventListener("storage", catchUp);
  document.addEventListener("visibilitychange", catchUp);
}
