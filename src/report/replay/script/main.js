// Starts the page, and puts a battle on show.

/** @import { Scene, View } from "./scene.js" */
import { chosenSpeed, connectControls, showPlayState } from "./controls.js";
import { byId } from "./dom.js";
import { drawGrid } from "./grid.js";
import { connectPicker, connectThemeSwitch, showTitle } from "./header.js";
import { logView } from "./log.js";
import { Player } from "./player.js";
import { shotsView } from "./shots.js";
import { captionView, resultView, rosterView } from "./summary.js";
import { tanksView } from "./tanks.js";
import { timelineView } from "./timeline.js";

/** @param {Scene} scene */
function putOnShow(scene) {
  const player = new Player(scene, () => {
    showPlayState(player);
    for (const view of views) view(player.moment);
  });
  /** @type {View[]} */
  const views = [
    ...[tanksView, shotsView, captionView, resultView, rosterView].map((view) => view(scene)),
    timelineView(player),
    logView(player),
  ];
  showTitle(scene);
  player.speed = chosenSpeed();
  player.rewind();
  return player;
}

function main() {
  /** @type {[Scene, ...Scene[]]} */
  const scenes = JSON.parse(byId("scenes", HTMLScriptElement).text);
  drawGrid();
  let player = putOnShow(scenes[0]);
  connectControls(() => player);
  connectThemeSwitch();
  connectPicker(scenes, (scene) => {
    if (player.isPlaying) player.toggle();
    player = putOnShow(scene);
  });
}

main();
