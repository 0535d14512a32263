// What outlives a reload: the board and the mode in the address, and the theme in the browser.

const THEME = "nrooks-theme";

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

export const address = () => new URLSearchParams(location.hash.slice(1));

/** @type {(key: string, value: string | undefined) => void} */
export function keepInAddress(key, value) {
  const fields = address();
  if (value === undefined) fields.delete(key);
  else fields.set(key, value);
  ifAllowed(() => history.replaceState(null, "", `#${fields}`));
}

export function restoreTheme() {
  document.documentElement.style.colorScheme = ifAllowed(() => localStorage.getItem(THEME)) ?? "";
}

export function switchTheme() {
  const { style } = document.documentElement;
  const isDark = style.colorScheme ? style.colorScheme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  style.colorScheme = isDark ? "light" : "dark";
  ifAllowed(() => localStorage.setItem(THEME, style.colorScheme));
}
