// The empty field, and the way from the battle's coordinates to the drawing's, whose y points down.

/** @import { Point } from "./scene.js" */
import { byId, svg } from "./dom.js";

const SIDE = 120;
const CELL = 10;

/** @param {Point} point */
export function drawn({ x, y }) {
  return { x: x / 6, y: SIDE - y / 6 };
}

/** @param {Point} point */
export function translation(point) {
  const { x, y } = drawn(point);
  return `translate(${x} ${y})`;
}

export function drawGrid() {
  const grid = byId("grid", SVGGElement);
  grid.append(svg("rect", { class: "ground", width: SIDE, height: SIDE }));
  for (let at = 0; at <= SIDE; at += CELL) {
    grid.append(
      svg("path", { d: `M${at} 0V${SIDE}M0 ${at}H${SIDE}` }),
      svg("text", { x: at, y: SIDE + 7.5, "text-anchor": "middle" }, String(at)),
      svg("text", { x: -6, y: SIDE - at, "text-anchor": "end" }, String(at)),
    );
  }
  grid.append(
    svg("rect", { class: "wall", width: SIDE, height: SIDE }),
    svg("text", { class: "axis", x: SIDE + 6, y: SIDE + 7.5 }, "x"),
    svg("text", { class: "axis", x: -8.5, y: -6 }, "y"),
  );
}
