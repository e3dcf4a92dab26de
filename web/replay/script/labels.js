// Puts each tank's name beside it, where it covers no other name, tank or shot.

/** @import { Point, Scene, View } from "./scene.js" */
import { tinted } from "./colours.js";
import { byId, setAttributes, svg } from "./dom.js";
import { drawn } from "./grid.js";
import { isInFlight, shotAt, tankAt } from "./motion.js";
import { shortNames, widthOf } from "./names.js";
import { distinct } from "./shots.js";
import { CROWD } from "./tanks.js";

/** @typedef {Point & {rx: number, ry: number}} Box Its centre, and half its width and height. */

/** In the drawing's units, but a name's width in ems. In a crowd, a name fits in a cell. */
const SIZES = {
  usual: { tank: 3.5, gun: 5, font: 3.4, smallFieldFont: 4.6, name: 6.4 },
  crowded: { tank: 2.3, gun: 2.4, font: 2.2, smallFieldFont: 2.2, name: 4.2 },
};
const SHOT_RADIUS = 1.4;
/** In pixels. */
const SMALL_FIELD = 400;
/** Where names may stand: on the field and a little beyond, but not on the axes' numbers. */
const NAME_AREA = { left: -5.5, right: 129.5, top: -9.5, bottom: 125.5 };

/** Directions from the tank, best first. */
const SIDES = [[0, -1], [0, 1], [1, 0], [-1, 0], [1, -1], [-1, -1], [1, 1], [-1, 1]];
/** A name that does not stand right beside its tank has a line to it. */
const SPOTS = [0, 5, 10, 16, 22, 30].flatMap((distance) =>
  SIDES.map(([dx = 0, dy = 0]) => ({ dx, dy, distance })),
);

/**
 * @param {Scene} scene
 * @returns {View}
 */
export function labelsView(scene) {
  const [field, layer] = [byId("field", SVGSVGElement), byId("labels", SVGGElement)];
  const sizes = scene.tanks.length > CROWD ? SIZES.crowded : SIZES.usual;
  const names = shortNames(scene.tanks.map(({ name }) => name), sizes.name);
  const labels = scene.tanks.map((track, index) => {
    const name = names[index] ?? "";
    const [line, text] = [svg("line", {}), svg("text", {}, name)];
    const element = tinted(svg("g", { class: "label" }, line, text), index);
    return { track, element, line, text, width: widthOf(name), spots: SPOTS };
  });
  layer.replaceChildren(...labels.map(({ element }) => element));

  return (moment) => {
    const { width, height } = field.getBoundingClientRect();
    const font = Math.min(width, height) < SMALL_FIELD ? sizes.smallFieldFont : sizes.font;
    layer.setAttribute("font-size", String(font));
    const tanks = labels.map((label) => ({ label, pose: tankAt(label.track, moment) }));
    const taken = tanks.map(({ pose }) => square(pose, sizes.tank));
    const flying = distinct(scene.shots.filter((shot) => isInFlight(shot, moment)));
    const shots = flying.map((shot) => square(shotAt(shot, moment), SHOT_RADIUS));

    for (const { label, pose } of tanks) {
      const tank = square(pose, sizes.gun);
      // In play a name stays where it is for as long as it can, or it would hop about.
      const spots = Number.isInteger(moment.time) ? SPOTS : label.spots;
      /** @param {(typeof SPOTS)[number]} spot */
      const boxAt = (spot) => beside(tank, spot, (label.width * font) / 2 + 0.3, font * 0.62);
      /** @param {Box[]} others */
      const clearOf = (others) => spots.find((spot) => isClear(boxAt(spot), others));
      // Shots are drawn above the names, so they are the lesser harm.
      const spot = clearOf([...taken, ...shots]) ?? clearOf(taken);
      label.element.classList.toggle("destroyed", pose.destroyed !== null);
      label.element.setAttribute("display", spot ? "inline" : "none");
      if (!spot) continue;
      const box = boxAt(spot);
      taken.push(box);
      label.spots = [spot, ...SPOTS];
      setAttributes(label.text, { x: box.x, y: box.y });
      const isAdjacent = spot.distance === 0 && (spot.dx === 0 || spot.dy === 0);
      const end = isAdjacent ? tank : nearestIn(box, tank);
      setAttributes(label.line, { x1: tank.x, y1: tank.y, x2: end.x, y2: end.y });
    }
  };
}

/**
 * @param {Point} point In the battle's coordinates.
 * @param {number} radius
 * @returns {Box}
 */
function square(point, radius) {
  return { ...drawn(point), rx: radius, ry: radius };
}

/**
 * @param {Box} tank
 * @param {(typeof SPOTS)[number]} spot
 * @param {number} rx
 * @param {number} ry
 * @returns {Box}
 */
function beside(tank, { dx, dy, distance }, rx, ry) {
  const { left, right, top, bottom } = NAME_AREA;
  return {
    x: clamped(tank.x + dx * (tank.rx + rx + distance), left + rx, right - rx),
    y: clamped(tank.y + dy * (tank.ry + ry + distance), top + ry, bottom - ry),
    rx,
    ry,
  };
}

/**
 * @param {Box} box
 * @param {Box[]} others
 */
function isClear({ x, y, rx, ry }, others) {
  return others.every((it) => Math.abs(x - it.x) >= rx + it.rx || Math.abs(y - it.y) >= ry + it.ry);
}

/**
 * @param {Box} box
 * @param {Point} point
 */
function nearestIn({ x, y, rx, ry }, point) {
  return { x: clamped(point.x, x - rx, x + rx), y: clamped(point.y, y - ry, y + ry) };
}

/** @type {(value: number, least: number, most: number) => number} */
function clamped(value, least, most) {
  return Math.min(Math.max(value, least), most);
}
