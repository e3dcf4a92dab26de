// The present moment, and every way to move it. At rest it is always on a whole sixth.

/** @import { Moment, Scene } from "./scene.js" */
import { hitsOf } from "./hits.js";
import { isOver } from "./motion.js";
import { TimeScale } from "./timescale.js";
import { lastUpTo } from "./search.js";
import { SECOND } from "./sixths.js";

/** In milliseconds. A longer gap between frames means a hidden tab, and must skip nothing. */
const LONGEST_FRAME = 250;

export class Player {
  speed = 1;
  /** @type {Moment} */
  moment = { time: 0, entry: -1, subject: -1 };
  /** @type {(entry: number) => boolean} Whether the steps from event to event stop there. */
  isListed = () => true;
  /** @type {number | null} */
  #nextFrame = null;
  #onChange;
  #hits;

  /**
   * @param {Scene} scene
   * @param {() => void} onChange
   */
  constructor(scene, onChange) {
    this.scene = scene;
    this.timeScale = new TimeScale(scene);
    this.#hits = hitsOf(scene);
    this.#onChange = onChange;
  }

  get isPlaying() {
    return this.#nextFrame !== null;
  }

  /** Plays, from the start if the battle is over, or pauses. */
  toggle() {
    if (this.isPlaying) this.seek(this.moment.time);
    else this.playFrom(isOver(this.scene, this.moment) ? 0 : this.moment.time);
  }

  /** @param {number} time In sixths. It plays from there to the end. */
  playFrom(time) {
    if (time >= this.scene.end) {
      this.seek(time);
      return;
    }
    this.halt();
    this.moment = this.momentAt(Math.max(time, 0));
    this.#advanceAfter(performance.now());
    this.#onChange();
  }

  /** Stops playing, and tells no one. */
  halt() {
    if (this.#nextFrame !== null) cancelAnimationFrame(this.#nextFrame);
    this.#nextFrame = null;
  }

  /** Goes to where the tanks are placed and no order is given yet. */
  rewind() {
    const entry = this.scene.tanks.length - 1;
    this.#rest({ time: 0, entry, subject: entry });
  }

  /** @param {number} time */
  seek(time) {
    this.#rest(this.momentAt(Math.min(Math.max(Math.floor(time), 0), this.scene.end)));
  }

  /** @param {number} sixths */
  step(sixths) {
    this.seek(this.moment.time + sixths);
  }

  /** @param {number} subject One that the battle does not have is the end of the battle. */
  goToEntry(subject) {
    const target = this.scene.entries[subject];
    if (!target) {
      this.seek(this.scene.end);
      return;
    }
    const { time, kind } = target;
    // The hits of one instant happen together.
    const entry = kind === "hit" ? (this.#lastHitUpTo(time)?.entry ?? subject) : subject;
    this.#rest({ time, entry, subject });
  }

  nextEvent() {
    this.#goToNext(this.isListed);
  }

  nextHit() {
    this.#goToNext((entry) => this.scene.entries[entry]?.kind === "hit");
  }

  previousEvent() {
    const last = this.#isOnSubject ? this.moment.subject - 1 : this.moment.entry;
    const found = this.scene.entries.findLastIndex((_, at) => at <= last && this.isListed(at));
    this.goToEntry(Math.max(found, 0));
  }

  /**
   * The moment after all the events of a time.
   * @param {number} time
   * @returns {Moment}
   */
  momentAt(time) {
    const { entries } = this.scene;
    const [entry, hit] = [lastUpTo(entries, (it) => it.time, time), this.#lastHitUpTo(time)];
    // In play, the events that follow a hit would replace it before it could be read.
    const lingers = hit && time < hit.time + SECOND && entries[entry]?.time !== time;
    return { time, entry, subject: hit && (lingers || hit.time === time) ? hit.entry : entry };
  }

  get #isOnSubject() {
    return this.scene.entries[this.moment.subject]?.time === this.moment.time;
  }

  /** @param {(entry: number) => boolean} isWanted */
  #goToNext(isWanted) {
    const passed = this.#isOnSubject ? this.moment.subject : this.moment.entry;
    this.goToEntry(this.scene.entries.findIndex((_, at) => at > passed && isWanted(at)));
  }

  /** @param {number} time */
  #lastHitUpTo(time) {
    return this.#hits[lastUpTo(this.#hits, (hit) => hit.time, time)];
  }

  /** @param {Moment} moment */
  #rest(moment) {
    this.halt();
    this.moment = moment;
    this.#onChange();
  }

  /** @param {number} previousFrame */
  #advanceAfter(previousFrame) {
    this.#nextFrame = requestAnimationFrame((frame) => {
      const elapsed = Math.min(Math.max(frame - previousFrame, 0), LONGEST_FRAME) / 1000;
      const position = this.timeScale.positionOf(this.moment.time) + elapsed * this.speed * SECOND;
      if (position >= this.timeScale.length) {
        this.seek(this.scene.end);
        return;
      }
      this.moment = this.momentAt(this.timeScale.timeAt(position));
      this.#advanceAfter(frame);
      this.#onChange();
    });
  }
}
