// Draws the tanks, with their explosions.

/** @import { Scene, Track, View } from "./scene.js" */
import { tinted } from "./colours.js";
import { byId, svg } from "./dom.js";
import { translation } from "./grid.js";
import { isOver, tankAt } from "./motion.js";

/** How long an explosion is seen, in sixths. */
export const BLAST_TIME = 5;
/** More tanks than this are drawn smaller. */
export const CROWD = 24;

/**
 * @param {Scene} scene
 * @returns {View}
 */
export function tanksView(scene) {
  byId("field", SVGSVGElement).classList.toggle("crowded", scene.tanks.length > CROWD);
  const figures = scene.tanks.map(figureOf);
  byId("tanks", SVGGElement).replaceChildren(...figures.map(({ tank }) => tank));
  byId("blasts", SVGGElement).replaceChildren(...figures.map(({ blast }) => blast));

  return (moment) => {
    const over = isOver(scene, moment);
    const latest = scene.entries[moment.subject];
    const subject = !over && latest?.time === moment.time ? latest.tank : null;
    figures.forEach(({ track, tank, blast, turnTo }, index) => {
      const { destroyed, facing, ...place } = tankAt(track, moment);
      for (const part of [tank, blast]) {
        part.setAttribute("transform", translation(place));
        part.classList.toggle("destroyed", destroyed !== null);
      }
      turnTo(facing);
      tank.classList.toggle("subject", index === subject);
      tank.classList.toggle("winner", over && track.name === scene.result?.winner);
      const heat = destroyed === null ? 0 : Math.max(1 - (moment.time - destroyed) / BLAST_TIME, 0);
      blast.classList.toggle("burning", heat > 0);
      blast.style.setProperty("--heat", String(heat));
    });
  };
}

/**
 * One tank's parts, which lie in different layers of the drawing.
 * @param {Track} track
 * @param {number} index
 */
function figureOf(track, index) {
  const body = svg("use", { href: "#tank" });
  const tank = svg(
    "g",
    { class: "tank" },
    svg("title", {}, track.name),
    svg("circle", { class: "halo", r: 6 }),
    body,
    svg("path", { class: "cross", d: "M-2-2 2 2M2-2-2 2" }),
  );
  const blast = svg(
    "g",
    { class: "blast" },
    svg("circle", { class: "wave", r: 12 }),
    svg("use", { class: "flame", href: "#burst" }),
    svg("use", { class: "core", href: "#burst" }),
  );

  let angle = track.keyframes[0].facing;
  /** @param {number} facing */
  const turnTo = (facing) => {
    // The angle is not kept below 360, so that the body swings round the short way.
    angle = facing + 360 * Math.round((angle - facing) / 360);
    body.style.rotate = `${-angle}deg`;
  };
  return { track, tank: tinted(tank, index), blast, turnTo };
}
