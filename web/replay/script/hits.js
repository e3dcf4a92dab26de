// The hits of a battle, and the orders behind them.

/** @import { Entry, Scene } from "./scene.js" */

/** @typedef {Entry & {entry: number}} NumberedEntry */

/**
 * @param {Scene} scene
 * @returns {NumberedEntry[]}
 */
export function hitsOf({ entries }) {
  return entries.flatMap((it, entry) => (it.kind === "hit" ? { ...it, entry } : []));
}

/**
 * For each entry in which shots end, the orders that fired them. Of those that one line gave to
 * one tank in one second, only the first is kept.
 * @param {Scene} scene
 */
export function causesOf({ entries, shots }) {
  /** @type {Map<number, NumberedEntry[]>} */
  const causes = new Map();
  const seen = new Set();
  for (const { fired, gone } of shots) {
    const order = entries[fired];
    const key = `${gone} ${order?.tank} ${order?.time} ${order?.quotation}`;
    if (!order || gone === null || seen.has(key)) continue;
    seen.add(key);
    if (!causes.has(gone)) causes.set(gone, []);
    causes.get(gone)?.push({ ...order, entry: fired });
  }
  return causes;
}
