// The light and the dark theme. The page follows the system's until the learner picks one.

import { keepText, keptText } from "../memory/store.js";

export function restoreTheme() {
  document.documentElement.style.colorScheme = keptText("theme") ?? "";
}

export function switchTheme() {
  const { style } = document.documentElement;
  const isDark = style.colorScheme ? style.colorScheme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  style.colorScheme = isDark ? "light" : "dark";
  keepText("theme", style.colorScheme);
}
