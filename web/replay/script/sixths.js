// Times and coordinates, which are counted in sixths, as text.

import { t } from "./language.js";

export const SECOND = 6;

const FRACTIONS = ["", "1/6", "1/3", "1/2", "2/3", "5/6"];

/**
 * As the trace writes a number, such as `7 1/2`. Less than a sixth is dropped.
 * @param {number} sixths
 */
export function exact(sixths) {
  const whole = Math.floor(sixths / 6);
  const fraction = FRACTIONS[Math.floor(sixths) % 6];
  if (!fraction) return String(whole);
  return whole === 0 ? fraction : `${whole} ${fraction}`;
}

/** @param {number} time */
export function seconds(time) {
  return t("{time} s", { time: exact(time) });
}
