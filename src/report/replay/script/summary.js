// The battle in words: the caption under the field, the result, and the list of tanks.

/** @import { Moment, Scene, View } from "./scene.js" */
import { tinted } from "./colours.js";
import { byId, html, setText } from "./dom.js";
import { isOver, tankAt } from "./motion.js";
import { SECOND, exact, seconds } from "./sixths.js";

/** @param {Scene} scene */
export function verdictOf({ result }) {
  if (!result) return "Still open";
  return result.winner === null ? result.text : `${result.winner} wins`;
}

/** @param {Scene} scene */
function reasonOf({ result, end }) {
  return result?.reason ?? `the battle has been played up to ${seconds(end)}`;
}

/**
 * @param {Scene} scene
 * @returns {View}
 */
export function captionView(scene) {
  const caption = byId("caption", HTMLElement);
  const hits = scene.entries.filter(({ kind }) => kind === "hit");

  /** @param {Moment} moment */
  const headline = (moment) => {
    const latest = scene.entries[moment.entry];
    // A fault ends a duel in the second of its last orders, which must not hide the verdict.
    const givesWay = scene.result && ["start", "order", "print"].includes(latest?.kind ?? "");
    if (isOver(scene, moment) && (givesWay || latest?.time !== moment.time)) return undefined;
    if (latest?.time === moment.time) return latest;
    // In play, the orders that follow a hit would replace it before it could be read.
    const hit = hits.findLast(({ time }) => time <= moment.time);
    return hit && moment.time < hit.time + SECOND ? hit : latest;
  };

  return (moment) => {
    const entry = headline(moment);
    const parts = entry ? [seconds(entry.time), entry.text] : [verdictOf(scene), reasonOf(scene)];
    caption.className = entry?.kind ?? "verdict";
    setText(caption, parts.join(" · "));
  };
}

/**
 * @param {Scene} scene
 * @returns {View}
 */
export function resultView(scene) {
  const result = byId("result", HTMLElement);
  byId("verdict", HTMLElement).textContent = verdictOf(scene);
  byId("reason", HTMLElement).textContent = reasonOf(scene);
  return (moment) => result.classList.toggle("reached", isOver(scene, moment));
}

/**
 * @param {Scene} scene
 * @returns {View}
 */
export function rosterView(scene) {
  const rows = scene.tanks.map((track, index) => {
    const state = html("span", { class: "state" });
    const row = html("li", { title: track.name }, html("bdi", {}, track.name), " ", state);
    return { track, state, row: tinted(row, index) };
  });
  byId("roster", HTMLUListElement).replaceChildren(...rows.map(({ row }) => row));

  return ({ time, entry }) => {
    for (const { track, state, row } of rows) {
      // Like the clock, the figures go by whole sixths, where they are exact.
      const { x, y, facing, destroyed } = tankAt(track, { time: Math.floor(time), entry });
      const alive = `(${exact(x)}, ${exact(y)}) ${facing}°`;
      row.classList.toggle("destroyed", destroyed !== null);
      setText(state, destroyed === null ? alive : `hit at ${seconds(destroyed)}`);
    }
  };
}
