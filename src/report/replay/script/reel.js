// The battle's time as it is played and laid out on the timeline: with each lull cut short.

/** @import { Scene } from "./scene.js" */
import { lastUpTo } from "./search.js";
import { SECOND } from "./sixths.js";

/** How much of the reel a lull takes, however long it is. */
export const LULL_LENGTH = SECOND;

/** @typedef {{time: number, position: number}} Splice Both run evenly up to the next splice. */

export class Reel {
  /** @type {Splice[]} */
  #splices = [{ time: 0, position: 0 }];

  /** @param {Scene} scene */
  constructor({ lulls, end }) {
    let cut = 0;
    for (const { from, to } of lulls) {
      this.#splices.push({ time: from, position: from - cut });
      cut += to - from - LULL_LENGTH;
      this.#splices.push({ time: to, position: to - cut });
    }
    this.length = end - cut;
    this.#splices.push({ time: end, position: this.length });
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
   * @param {keyof Splice} given
   * @param {keyof Splice} wanted
   */
  #convert(value, given, wanted) {
    const index = lastUpTo(this.#splices, (splice) => splice[given], value);
    const [from, to] = [this.#splices[index], this.#splices[index + 1]];
    if (!from || !to) return from?.[wanted] ?? 0;
    const rate = (to[wanted] - from[wanted]) / (to[given] - from[given]);
    return from[wanted] + (value - from[given]) * rate;
  }
}
