// The shapes of a league's data, which `cli/league/page.rs` writes. This file holds only types.

/**
 * @typedef {object} League
 * @property {"battle" | "tournament"} game
 * @property {string} legend
 * @property {number} games For each pair.
 * @property {Row[]} rows Best first.
 * @property {Pair[]} pairs
 */

/**
 * @typedef {object} Row
 * @property {number} bot
 * @property {[string, string, ...string[]]} cells The rank, the name, and the figures.
 * @property {Fault | null} fault The bot's first.
 */

/**
 * @typedef {object} Fault
 * @property {string} heading
 * @property {string} report
 * @property {number} pair
 * @property {number} game
 * @property {string} command
 */

/**
 * @typedef {object} Pair
 * @property {[Side, Side]} sides If some bots are only opponents, the second is one of them.
 * @property {Outcome[]} games For the first side, from game 1 on.
 * @property {{game: number, verdict: string, scene: string}[]} replays With packed scenes.
 * @property {string} command It shows one of the pair's games.
 */

/**
 * @typedef {object} Side
 * @property {number} bot
 * @property {`${number}`} score
 * @property {[number, number, number]} counts Wins, losses and draws.
 * @property {number} faults
 */

/** @typedef {"won" | "lost" | "drawn" | "both_lost"} Outcome */

export {};
