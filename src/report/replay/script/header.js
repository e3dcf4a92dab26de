// The title, the choice of battle and the switch between light and dark.

/** @import { Scene } from "./scene.js" */
import { byId } from "./dom.js";
import { verdictOf } from "./summary.js";

/** @param {Scene} scene */
export function showTitle(scene) {
  const title = `${scene.file}:${scene.line}`;
  byId("title", HTMLElement).textContent = title;
  document.title = `${title} · battle replay`;
}

/**
 * @param {Scene[]} scenes
 * @param {(scene: Scene) => void} show
 */
export function connectPicker(scenes, show) {
  const picker = byId("picker", HTMLSelectElement);
  picker.append(...scenes.map((scene) => new Option(`Case ${scene.case} · ${verdictOf(scene)}`)));
  picker.hidden = scenes.length === 1;
  picker.addEventListener("change", () => {
    const scene = scenes[picker.selectedIndex];
    if (scene) show(scene);
  });
}

export function connectThemeSwitch() {
  const { style } = document.documentElement;
  byId("theme", HTMLButtonElement).addEventListener("click", () => {
    const preferred = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    style.colorScheme = (style.colorScheme || preferred) === "dark" ? "light" : "dark";
  });
}
