// The battle's time as it is played and laid out on the timeline: with each idle period cut short.

/** @import { Scene } from "./scene.js" */
import { lastUpTo } from "./search.js";
import { SECOND } from "./sixths.js";

/** How much of the timeline an idle period takes, however long it is. */
export const IDLE_LENGTH = SECOND;

/** @typedef {{time: number, position: number}} Breakpoint Both run evenly up to the next one. */

export class TimeScale {
  /** @type {Breakpoint[]} */
  #breakpoints = [{ time: 0, position: 0 }];

  /** @param {Scene} scene */
  constructor({ idle, end }) {
    let cut = 0;
    for (const { from, to } of idle) {
      this.#breakpoints.push({ time: from, position: from - cut });
      cut += to - from - IDLE_LENGTH;
      this.#breakpoints.push({ time: to, position: to - cut });
    }
    this.length = end - cut;
    this.#breakpoints.push({ time: end, position: this.length });
  }

  /** @param {number} time */
  positionOf(time) {
    return this.#convert(time, "time", "position");
  }

  /** @param {number} position */
  timeAt(position) {
    return this.#convert(position, "position", "time");
  }

  /**
   * @param {number} value
   * @param {keyof Breakpoint} given
   * @param {keyof Breakpoint} wanted
   */
  #convert(value, given, wanted) {
    const index = lastUpTo(this.#breakpoints, (breakpoint) => breakpoint[given], value);
    const [from, to] = [this.#breakpoints[index], this.#breakpoints[index + 1]];
    if (!from || !to) return from?.[wanted] ?? 0;
    const rate = (to[wanted] - from[wanted]) / (to[given] - from[given]);
    return from[wanted] + (value - from[given]) * rate;
  }
}
