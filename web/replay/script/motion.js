// Where tanks and shots are at a moment, by interpolation between what the engine recorded.

/** @import { Flight, Moment, Point, Scene, Track, Waypoint } from "./scene.js" */
import { lastUpTo } from "./search.js";

/**
 * @param {Waypoint} from
 * @param {Waypoint} to
 * @param {number} time
 * @returns {Point}
 */
function between(from, to, time) {
  const elapsed = Math.min(time, to.time) - from.time;
  /** @type {(start: number, end: number) => number} */
  const along = (start, end) =>
    elapsed > 0 ? start + ((end - start) * elapsed) / (to.time - from.time) : start;
  return { x: along(from.x, to.x), y: along(from.y, to.y) };
}

/**
 * @param {Track} track
 * @param {Omit<Moment, "subject">} moment
 */
export function tankAt({ keyframes, hit }, { time, entry }) {
  const index = lastUpTo(keyframes, (keyframe) => keyframe.entry, entry);
  const from = keyframes[index] ?? keyframes[0];
  return {
    ...between(from, keyframes[index + 1] ?? from, time),
    facing: from.facing,
    /** The time of its hit, once that has happened. */
    destroyed: hit !== null && hit <= entry ? from.time : null,
  };
}

/**
 * @param {Flight} shot
 * @param {Moment} moment
 */
export function shotAt({ from, to }, { time }) {
  return between(from, to, time);
}

/**
 * @param {Flight} shot
 * @param {Moment} moment
 */
export function isInFlight({ fired, gone }, { entry }) {
  return fired <= entry && (gone === null || entry < gone);
}

/**
 * @param {Scene} scene
 * @param {Moment} moment
 */
export function isOver({ end, entries }, { time, entry }) {
  return time === end && entry === entries.length - 1;
}
