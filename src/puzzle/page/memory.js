// Keeps state across a reload: the board and the mode in the page's address, and the rest in the
// browser's storage.

/**
 * Runs `action`, and returns undefined if the browser forbids it. A sandboxed frame, as in a
 * notebook, may not be allowed to store anything, and the page must work there too.
 * @template T
 * @param {() => T} action
 */
function ifAllowed(action) {
  try {
    return action();
  } catch (error) {
    if (error instanceof DOMException) return undefined;
    throw error;
  }
}

/** @param {() => Storage} storage */
const shelf = (storage) => ({
  get: (/** @type {string} */ key) => ifAllowed(() => storage().getItem(`nrooks-${key}`)) ?? undefined,
  set: (/** @type {string} */ key, /** @type {string} */ text) =>
    ifAllowed(() => storage().setItem(`nrooks-${key}`, text)),
});

export const forGood = shelf(() => localStorage);
const forThisTab = shelf(() => sessionStorage);

/** @type {(mode: string, board: object, numbers: number[]) => void} */
export const keepProgress = (mode, board, numbers) =>
  forThisTab.set(mode, JSON.stringify([JSON.stringify(board, ["size", "rooks"]), numbers]));

/**
 * The progress that was saved for this mode, or an empty list if none was saved for this board.
 * @type {(mode: string, board: object) => number[]}
 */
export function keptProgress(mode, board) {
  const [kept, numbers] = JSON.parse(forThisTab.get(mode) ?? "[]");
  return kept === JSON.stringify(board, ["size", "rooks"]) ? numbers : [];
}

/**
 * The fields in the page's address. Mangled links are accepted too: a `?` in place of the `#`,
 * `&amp;` in place of `&`, or a list of rooks without `board=` before it.
 */
export function address() {
  const fields = (/** @type {string} */ text) => [
    ...new URLSearchParams(
      text
        .slice(1)
        .replaceAll("&amp;", "&")
        .replace(/^(?=\[|%5B)/i, "board="),
    ),
  ];
  const queried = fields(location.search).filter(([key]) => key === "board" || key === "mode");
  const hashed = fields(location.hash);
  return new Map([...queried, ...hashed]);
}

/** @type {(board: string | undefined, mode: string) => void} */
export function keepInAddress(board, mode) {
  const fields = new URLSearchParams(board === undefined ? { mode } : { board, mode });
  ifAllowed(() => history.replaceState(null, "", `${/\[|%5B/i.test(location.search) ? "?" : ""}#${fields}`));
}

export const rememberForBack = () => ifAllowed(() => history.pushState(null, ""));

export function restoreTheme() {
  document.documentElement.style.colorScheme = forGood.get("theme") ?? "";
}

export function switchTheme() {
  const { style } = document.documentElement;
  const isDark = style.colorScheme ? style.colorScheme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  style.colorScheme = isDark ? "light" : "dark";
  forGood.set("theme", style.colorScheme);
}
