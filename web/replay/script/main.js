// Starts a page of battles.

/** @import { Scene } from "./scene.js" */
import { followAddress, goToNotedMoment, noteMoment, replaceBattle } from "./address.js";
import { byId, remark } from "./dom.js";
import { connectPickerKeys, fillPicker, showTitle } from "./header.js";
import { readJson, startLanguage, t } from "./language.js";
import { startPlayer } from "./show.js";

function main() {
  startLanguage();
  /** @type {Scene[]} */
  const scenes = readJson(byId("scenes", HTMLScriptElement).text);
  const show = startPlayer({ keysFrom: document, onRest: noteMoment });
  const names = scenes.map((scene) => `case-${scene.case}`);
  const labels = scenes.map(({ label }) => label);
  const first = Math.max(scenes.findIndex((scene) => scene.hasFailedTest), 0);
  fillPicker(labels, 0, (index) => replaceBattle(names[index] ?? ""));
  connectPickerKeys();
  followAddress((address) => {
    const found = names.indexOf(address.battle);
    const [index, isMissing] = [found < 0 ? first : found, found < 0 && address.battle !== ""];
    if (isMissing) remark(t("The link is to a battle that this page does not have."));
    byId("picker", HTMLSelectElement).selectedIndex = index;
    const player = show(scenes[index]);
    if (!player) return;
    showTitle(player.scene.title, t("battle replay"));
    if (!isMissing) goToNotedMoment(player, address);
  });
}

main();
