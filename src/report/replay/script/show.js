// Starts the player, and puts a battle on show in it.

/** @import { Scene, View } from "./scene.js" */
import { chosenSpeed, connectControls, showPlayState } from "./controls.js";
import { byId } from "./dom.js";
import { drawGrid } from "./grid.js";
import { showTitle } from "./header.js";
import { logView } from "./log.js";
import { Player } from "./player.js";
import { shotsView } from "./shots.js";
import { captionView, resultView, rosterView } from "./summary.js";
import { tanksView } from "./tanks.js";
import { timelineView } from "./timeline.js";

/** @returns {(scene?: Scene) => Player | undefined} Shows a battle, or else hides the player. */
export function startPlayer() {
  /** @type {Player | undefined} */
  let player;
  drawGrid();
  connectControls(() => player);
  return (scene) => {
    if (player?.isPlaying) player.toggle();
    byId("player", HTMLElement).hidden = !scene;
    player = scene && putOnShow(scene);
    return player;
  };
}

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
  showTitle(scene.title, "battle replay");
  player.speed = chosenSpeed();
  player.rewind();
  return player;
}
