// The clock, and the timeline with its ticks and idle periods.

/** @import { Player } from "./player.js" */
/** @import { View } from "./scene.js" */
import { byId, html, setText } from "./dom.js";
import { t } from "./language.js";
import { IDLE_LENGTH } from "./timescale.js";
import { SECOND, exact, seconds } from "./sixths.js";

/** The characters that all the ticks' labels may take, gaps included. It suits a phone. */
const TICK_ROOM = 36;

/**
 * @param {Player} player
 * @returns {View}
 */
export function timelineView(player) {
  const { scene, timeScale } = player;
  const [clock, scrubber] = [byId("clock", HTMLElement), byId("scrubber", HTMLInputElement)];
  const marks = byId("marks", HTMLElement);
  /** @type {(element: HTMLElement, position: number, length?: number) => HTMLElement} */
  const placed = (element, position, length) => {
    const percent = 100 / Math.max(timeScale.length, 1);
    element.style.left = `${position * percent}%`;
    if (length !== undefined) element.style.width = `${length * percent}%`;
    return element;
  };

  const [played, playhead] = [html("div", { class: "played" }), html("div", { class: "playhead" })];
  const ticks = tickPositions(player).map((position) =>
    placed(html("span", { class: "tick" }, exact(timeScale.timeAt(position))), position),
  );
  const idle = scene.idle.map(({ from }) =>
    placed(html("div", { class: "idle" }), timeScale.positionOf(from), IDLE_LENGTH),
  );
  marks.replaceChildren(played, ...ticks, ...idle, playhead);
  scrubber.max = String(timeScale.length);
  const longestTime = seconds(scene.end + 1);
  byId("player", HTMLElement).style.setProperty("--time-width", String(longestTime.length));

  return ({ time }) => {
    const position = timeScale.positionOf(time);
    placed(played, 0, position);
    placed(playhead, position);
    scrubber.valueAsNumber = position;
    // A screen reader would read out every frame.
    if (!player.isPlaying) scrubber.ariaValueText = t("{time} of {end}", { time: seconds(time), end: seconds(scene.end) });
    setText(clock, seconds(time));
  };
}

/**
 * Evenly spaced whole seconds of the timeline, as many as there is room to label.
 * @param {Player} player
 */
function tickPositions({ scene, timeScale }) {
  const most = Math.floor(TICK_ROOM / (exact(scene.end).length + 2));
  const least = Math.max(timeScale.length / SECOND / most, 1);
  const decade = 10 ** Math.floor(Math.log10(least));
  const step = SECOND * decade * ([1, 2, 5].find((factor) => factor * decade >= least) ?? 10);
  return Array.from({ length: Math.floor(timeScale.length / step) + 1 }, (_, tick) => tick * step);
}
