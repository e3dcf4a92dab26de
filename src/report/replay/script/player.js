// The present moment, and every way to move it. At rest it is always on a whole sixth.

/** @import { Moment, Scene } from "./scene.js" */
import { isOver } from "./motion.js";
import { Reel } from "./reel.js";
import { lastUpTo } from "./search.js";
import { SECOND } from "./sixths.js";

/** In milliseconds. A longer gap between frames means a hidden tab, and must skip nothing. */
const LONGEST_FRAME = 250;

export class Player {
  speed = 1;
  /** @type {Moment} */
  moment = { time: 0, entry: -1 };
  /** @type {number | null} */
  #nextFrame = null;
  #onChange;

  /**
   * @param {Scene} scene
   * @param {() => void} onChange
   */
  constructor(scene, onChange) {
    this.scene = scene;
    this.reel = new Reel(scene);
    this.#onChange = onChange;
  }

  get isPlaying() {
    return this.#nextFrame !== null;
  }

  /** Plays, from the start if the battle is over, or pauses. */
  toggle() {
    if (this.isPlaying) {
      this.seek(this.moment.time);
      return;
    }
    if (isOver(this.scene, this.moment)) this.rewind();
    this.#playFrom(performance.now());
    this.#onChange();
  }

  /** Goes to where the tanks are placed and no order is given yet. */
  rewind() {
    this.#rest({ time: 0, entry: this.scene.tanks.length - 1 });
  }

  /** @param {number} time */
  seek(time) {
    this.#rest(this.#momentAt(Math.min(Math.max(Math.floor(time), 0), this.scene.end)));
  }

  /** @param {number} sixths */
  step(sixths) {
    this.seek(this.moment.time + sixths);
  }

  /** @param {number} entry Past the last is the end of the battle. */
  goToEntry(entry) {
    const target = this.scene.entries[entry];
    if (target) this.#rest({ time: target.time, entry });
    else this.seek(this.scene.end);
  }

  nextEvent() {
    this.goToEntry(this.moment.entry + 1);
  }

  previousEvent() {
    const { time, entry } = this.moment;
    const isOnEvent = this.scene.entries[entry]?.time === time;
    this.goToEntry(Math.max(isOnEvent ? entry - 1 : entry, 0));
  }

  nextHit() {
    const { entries } = this.scene;
    const hit = entries.findIndex(({ kind }, entry) => kind === "hit" && entry > this.moment.entry);
    this.goToEntry(hit < 0 ? entries.length : hit);
  }

  /** @param {number} time */
  #momentAt(time) {
    return { time, entry: lastUpTo(this.scene.entries, (entry) => entry.time, time) };
  }

  /** @param {Moment} moment */
  #rest(moment) {
    if (this.#nextFrame !== null) cancelAnimationFrame(this.#nextFrame);
    this.#nextFrame = null;
    this.moment = moment;
    this.#onChange();
  }

  /** @param {number} previousFrame */
  #playFrom(previousFrame) {
    this.#nextFrame = requestAnimationFrame((frame) => {
      const elapsed = Math.min(Math.max(frame - previousFrame, 0), LONGEST_FRAME) / 1000;
      const position = this.reel.positionOf(this.moment.time) + elapsed * this.speed * SECOND;
      if (position >= this.reel.length) {
        this.seek(this.scene.end);
        return;
      }
      this.moment = this.#momentAt(this.reel.timeAt(position));
      this.#playFrom(frame);
      this.#onChange();
    });
  }
}
