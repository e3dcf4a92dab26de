// The battle in words: the result, and the list of tanks.

/** @import { Scene, View } from "./scene.js" */
import { tinted } from "./colours.js";
import { byId, html, setText } from "./dom.js";
import { t } from "./language.js";
import { isOver, tankAt } from "./motion.js";
import { exact, seconds } from "./sixths.js";

/** @param {Scene} scene */
export function verdictOf({ result }) {
  if (!result) return t("Not finished");
  return result.winner === null ? result.text : t("{name} wins", { name: result.winner });
}

/** @param {Scene} scene */
export function reasonOf({ result, end }) {
  return result?.reason ?? t("the battle has been played up to {time}", { time: seconds(end) });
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
    const row = html("li", {}, html("bdi", {}, track.name), " ", state);
    return { track, state, row: tinted(row, index) };
  });
  byId("roster", HTMLUListElement).replaceChildren(...rows.map(({ row }) => row));

  return ({ time, entry }) => {
    for (const { track, state, row } of rows) {
      // Like the clock, the figures go by whole sixths, where they are exact.
      const { x, y, facing, destroyed } = tankAt(track, { time: Math.floor(time), entry });
      const alive = `(${exact(x)}, ${exact(y)}) ${facing}°`;
      row.classList.toggle("destroyed", destroyed !== null);
      setText(state, destroyed === null ? alive : t("hit at {time}", { time: seconds(destroyed) }));
    }
  };
}

/** In a small player, the summary shows only on demand. */
export function connectSummarySwitch() {
  const toggle = byId("summary-switch", HTMLButtonElement);
  toggle.addEventListener("click", () => {
    toggle.ariaExpanded = String(toggle.ariaExpanded !== "true");
  });
}
