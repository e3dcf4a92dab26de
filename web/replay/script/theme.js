// The switch between light and dark. Until it is used, the page follows the system.

import { byId } from "./dom.js";

/** @param {string | null | undefined} theme Anything but `light` or `dark` changes nothing. */
export function showTheme(theme) {
  if (theme === "light" || theme === "dark") document.documentElement.style.colorScheme = theme;
}

/**
 * Connects the button `#theme`.
 * @param {string | null | undefined} saved The theme to start with, if one was chosen before.
 * @param {(theme: "light" | "dark") => void} save
 */
export function connectThemeSwitch(saved, save) {
  showTheme(saved);
  byId("theme", HTMLButtonElement).addEventListener("click", () => {
    const preferred = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    const present = document.documentElement.style.colorScheme || preferred;
    const theme = present === "dark" ? "light" : "dark";
    showTheme(theme);
    save(theme);
  });
}
