// Starts the player, and puts a battle on show in it. Nothing outside `#player` is touched.

/** @import { LineFinder } from "./rows.js" */
/** @import { Scene, View } from "./scene.js" */
import { captionView } from "./caption.js";
import { chosenSpeed, connectControls, showPlayState } from "./controls.js";
import { byId } from "./dom.js";
import { drawGrid } from "./grid.js";
import { labelsView } from "./labels.js";
import { logView } from "./log.js";
import { marksView } from "./marks.js";
import { Player } from "./player.js";
import { shotsView } from "./shots.js";
import { connectSummarySwitch, resultView, rosterView } from "./summary.js";
import { tanksView } from "./tanks.js";
import { timelineView } from "./timeline.js";

/**
 * @typedef {object} PlayerOptions
 * @property {EventTarget} keysFrom Where the shortcuts are heard.
 * @property {(player: Player) => void} [onRest] Called whenever the player is put on a moment and
 *   does not play, which includes the start of a battle that is put on show.
 * @property {LineFinder} [findLine] With it, each place that it finds is a button.
 */

/**
 * @param {PlayerOptions} options
 * @returns {(scene?: Scene) => Player | undefined} Shows a battle, or else hides the player.
 */
export function startPlayer({ keysFrom, onRest, findLine }) {
  /** @type {Player | undefined} */
  let player;
  /** @type {View[]} */
  let views = [];
  const draw = () => {
    if (!player) return;
    showPlayState(player);
    for (const view of views) view(player.moment);
  };
  const onChange = () => {
    draw();
    if (player && !player.isPlaying) onRest?.(player);
  };

  drawGrid();
  connectControls(() => player, keysFrom);
  connectSummarySwitch();
  const resizes = new ResizeObserver(draw);
  for (const id of ["player", "log"]) resizes.observe(byId(id, HTMLElement));

  return (scene) => {
    player?.halt();
    byId("player", HTMLElement).hidden = !scene;
    player = scene && new Player(scene, onChange);
    if (!player) return undefined;
    views = viewsOf(player, findLine);
    player.speed = chosenSpeed();
    player.rewind();
    return player;
  };
}

/**
 * @param {Player} player
 * @param {LineFinder} [findLine]
 */
function viewsOf(player, findLine) {
  const ofScene = [labelsView, tanksView, shotsView, captionView, resultView, rosterView];
  return [
    ...ofScene.map((view) => view(player.scene)),
    timelineView(player),
    marksView(player),
    logView(player, findLine),
  ];
}
