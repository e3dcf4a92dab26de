// The title, the choice of battle and the switch between light and dark.

import { byId } from "./dom.js";

/**
 * @param {string} title
 * @param {string} kind
 */
export function showTitle(title, kind) {
  byId("title", HTMLElement).textContent = title;
  document.title = `${title} · ${kind}`;
}

/**
 * @param {string[]} labels
 * @param {number} chosen
 * @param {(index: number) => void} choose
 */
export function fillPicker(labels, chosen, choose) {
  const picker = byId("picker", HTMLSelectElement);
  picker.replaceChildren(...labels.map((label) => new Option(label)));
  picker.selectedIndex = chosen;
  picker.hidden = labels.length < 2;
  picker.onchange = () => choose(picker.selectedIndex);
}

export function connectThemeSwitch() {
  const { style } = document.documentElement;
  byId("theme", HTMLButtonElement).addEventListener("click", () => {
    const preferred = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    style.colorScheme = (style.colorScheme || preferred) === "dark" ? "light" : "dark";
  });
}
