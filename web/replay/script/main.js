// Starts a page of battles.

/** @import { Scene } from "./scene.js" */
import { followAddress, goToNotedMoment, noteMoment, replaceBattle } from "./address.js";
import { byId } from "./dom.js";
import { connectPickerKeys, fillPicker, showTitle } from "./header.js";
import { readJson, startLanguage, t } from "./language.js";
import { startPlayer } from "./show.js";
import { verdictOf } from "./summary.js";

function main() {
  startLanguage();
  /** @type {Scene[]} */
  const scenes = readJson(byId("scenes", HTMLScriptElement).text);
  const show = startPlayer({ keysFrom: document, onRest: noteMoment });
  const names = scenes.map((scene) => `case-${scene.case}`);
  const labels = scenes.map((scene) => t("Case {number} · {result}", { number: scene.case, result: verdictOf(scene) }));
  fillPicker(labels, 0, (index) => replaceBattle(names[index] ?? ""));
  connectPickerKeys();
  followAddress((address) => {
    const index = Math.max(names.indexOf(address.battle), 0);
    byId("picker", HTMLSelectElement).selectedIndex = index;
    const player = show(scenes[index]);
    if (!player) return;
    showTitle(player.scene.title, t("battle replay"));
    goToNotedMoment(player, address);
  });
}

main();
