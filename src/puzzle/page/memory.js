// What outlives a reload: the board and the mode in the address, and the rest in the browser.

/**
 * A sandboxed frame, as in a notebook, may keep nothing. The page works without.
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
 * How far the reader had come in this mode, if that was on this board.
 * @type {(mode: string, board: object) => number[]}
 */
export function keptProgress(mode, board) {
  const [kept, numbers] = JSON.parse(forThisTab.get(mode) ?? "[]");
  return kept === JSON.stringify(board, ["size", "rooks"]) ? numbers : [];
}

/** Links get mangled: a `?` for the `#`, an `&amp;` for the `&`, or the list with no name. */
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
