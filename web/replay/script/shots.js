// Draws the shots, each with a tracer back to where it was fired.

/** @import { Flight, Moment, Scene, View } from "./scene.js" */
import { tinted } from "./colours.js";
import { byId, svg } from "./dom.js";
import { drawn, translation } from "./grid.js";
import { isInFlight, shotAt } from "./motion.js";
import { BLAST_TIME } from "./tanks.js";

const LONGEST_TAIL = 6;

/**
 * @param {Scene} scene
 * @returns {View}
 */
export function shotsView(scene) {
  const [shots, tracers] = [byId("shots", SVGGElement), byId("tracers", SVGGElement)];
  const hits = scene.shots.filter(({ gone }) => scene.entries[gone ?? -1]?.kind === "hit");
  return (moment) => {
    const flying = distinct(scene.shots.filter((shot) => isInFlight(shot, moment)));
    const exploding = distinct(hits.filter((shot) => isExploding(shot, moment)));
    shots.replaceChildren(...flying.map((shot) => shell(shot, moment)));
    tracers.replaceChildren(
      ...flying.map((shot) => tracer(shot, moment, "tracer")),
      ...exploding.map((shot) => tracer(shot, moment, "tracer fatal")),
    );
  };
}

/**
 * A loop can fire thousands of shots that look like one.
 * @param {Flight[]} shots
 */
export function distinct(shots) {
  /** @param {Flight} shot */
  const look = ({ from, facing }) => `${from.time} ${from.x} ${from.y} ${facing}`;
  return [...new Map(shots.map((shot) => [look(shot), shot])).values()];
}

/**
 * @param {Flight} shot
 * @param {Moment} moment
 */
function isExploding({ gone, to }, { time, entry }) {
  return gone !== null && gone <= entry && time < to.time + BLAST_TIME;
}

/**
 * @param {Flight} shot
 * @param {Moment} moment
 */
function shell(shot, moment) {
  const place = shotAt(shot, moment);
  const [from, to] = [drawn(shot.from), drawn(place)];
  const tailLength = Math.min(Math.hypot(to.x - from.x, to.y - from.y), LONGEST_TAIL);
  const tail = svg("path", { d: `M0 -1 ${-tailLength} 0 0 1z` });
  const transform = `${translation(place)} rotate(${-shot.facing})`;
  return tinted(svg("g", { class: "shot", transform }, tail, svg("circle", { r: 1.1 })), shot.tank);
}

/**
 * @param {Flight} shot
 * @param {Moment} moment
 * @param {string} classes
 */
function tracer(shot, moment, classes) {
  const [from, to] = [drawn(shot.from), drawn(shotAt(shot, moment))];
  const line = svg("line", { class: classes, x1: from.x, y1: from.y, x2: to.x, y2: to.y });
  return tinted(line, shot.tank);
}
