// The shapes of the data on the page, which `scene.rs` writes. This file holds only types.
// Times and coordinates are counted in sixths, and an "entry" is an index into `Scene.entries`.

/**
 * @typedef {object} Scene One battle.
 * @property {number} case
 * @property {string} title
 * @property {string} label For a list of battles.
 * @property {boolean} hasFailedTest
 * @property {number} end
 * @property {Track[]} tanks
 * @property {Flight[]} shots
 * @property {IdlePeriod[]} idle
 * @property {Entry[]} entries One for each tank's start, then the events in order of time.
 * @property {Quotation[]} quotations
 * @property {string[]} lines Those of which a quotation leaves something out.
 * @property {{winner: string | null, text: string, reason: string} | null} result Null if open.
 */

/** @typedef {{x: number, y: number}} Point */
/** @typedef {Point & {time: number}} Waypoint */
/** @typedef {Waypoint & {entry: number, facing: number}} Keyframe */
/** @typedef {{from: number, to: number}} IdlePeriod A long stretch in which nothing happens. */

/**
 * @typedef {object} Quotation
 * @property {string} file The source's name as rbc knows it.
 * @property {number} line
 * @property {string} place As it is shown: `line 7`, or `bots.rbc:7`.
 * @property {string} before
 * @property {string} marked
 * @property {string} after
 * @property {number | null} whole An index into `Scene.lines`, if a part is clipped.
 */

/**
 * @typedef {object} Track
 * @property {string} name
 * @property {[Keyframe, ...Keyframe[]]} keyframes
 * @property {number | null} hit The entry that destroys the tank.
 */

/**
 * @typedef {object} Flight
 * @property {number} tank
 * @property {number} facing
 * @property {Waypoint} from
 * @property {Waypoint} to
 * @property {number} fired The entry that fires the shot.
 * @property {number | null} gone The entry that ends it.
 */

/**
 * @typedef {object} Entry
 * @property {number} time
 * @property {"start" | "order" | "ignored" | "wall" | "miss" | "hit" | "meeting" | "print"} kind
 * @property {number} tank
 * @property {number} [other] The second tank of a meeting.
 * @property {string} text
 * @property {number | null} quotation
 */

/**
 * @typedef {object} Moment A point in a battle. The time alone would not tell apart the orders
 *   of one second.
 * @property {number} time
 * @property {number} entry The latest that has happened.
 * @property {number} subject The entry that the caption tells and the list lights.
 */

/** @typedef {(moment: Moment) => void} View Redraws one part of the page. */

export {};
