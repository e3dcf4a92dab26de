// Starts a page of battles.

/** @import { Scene } from "./scene.js" */
import { byId } from "./dom.js";
import { connectThemeSwitch, fillPicker } from "./header.js";
import { startPlayer } from "./show.js";
import { verdictOf } from "./summary.js";

function main() {
  /** @type {Scene[]} */
  const scenes = JSON.parse(byId("scenes", HTMLScriptElement).text);
  const show = startPlayer();
  const labels = scenes.map((scene) => `Case ${scene.case} · ${verdictOf(scene)}`);
  fillPicker(labels, 0, (index) => show(scenes[index]));
  connectThemeSwitch();
  show(scenes[0]);
}

main();
