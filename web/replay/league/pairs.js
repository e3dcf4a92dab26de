// The grid of each pair's score. It is one stop for the Tab key, and the arrows move within it.

/** @import { League, Outcome, Row, Side } from "./data.js" */
import { byId, html } from "../script/dom.js";
import { t } from "../script/language.js";
import { shortNames } from "../script/names.js";
import { replayAddress } from "./tables.js";

/** With more columns than this, the names above them stand upright. */
const FEW_COLUMNS = 4;
/** With more than this, the scores are smaller too. */
const MANY_COLUMNS = 16;
/** In ems, for the name above a column. */
const NAME_WIDTH = 8;
/** @type {Record<string, [number, number]>} In rows and columns. */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/** @param {League} league */
export function showPairs(league) {
  const { rows, columns, isTurned } = axesOf(league);
  const scoreOf = scoreMaker(league);
  const scores = rows.map((row) =>
    columns.map((column) => (isTurned ? scoreOf(column, row) : scoreOf(row, column))),
  );
  /** @type {(row: Row, scope: string, label?: string) => HTMLElement} */
  const header = ({ cells: [, name] }, scope, label = name) =>
    html("th", { scope, title: name }, html("bdi", {}, label));
  const labels = shortNames(columns.map(({ cells: [, name] }) => name), NAME_WIDTH);
  /** @param {HTMLElement} [score] */
  const cell = (score) => html("td", {}, score ?? "");

  const grid = byId("pairs", HTMLTableElement);
  grid.classList.toggle("upright", columns.length > FEW_COLUMNS);
  grid.classList.toggle("crowded", columns.length > MANY_COLUMNS);
  const heads = columns.map((column, index) => header(column, "col", labels[index]));
  grid.createTHead().append(html("tr", {}, cell(), ...heads));
  const lines = rows.map((row, index) => [header(row, "row"), ...(scores[index] ?? []).map(cell)]);
  grid.createTBody().append(...lines.map((line) => html("tr", {}, ...line)));
  connectFocus(grid, scores);

  const legend = isTurned ? t("The score of each column's bot against each row's.") : t("The score of each row's bot against each column's.");
  const hint = league.game === "battle" ? t("Choose one to watch that bot's first loss, or else the first game.") : "";
  const key = grid.querySelector(".faulty") ? t("A wavy line marks faults.") : "";
  byId("pairs-legend", HTMLElement).textContent =
    [legend, hint, key].filter(Boolean).join(" ");
}

/**
 * Bots that meet only given opponents have one axis, and those the other. The longer one runs down.
 * @param {League} league
 */
function axesOf({ rows, pairs }) {
  /** @param {0 | 1} side */
  const botsOf = (side) => {
    const bots = new Set(pairs.map(({ sides }) => sides[side].bot));
    return rows.filter(({ bot }) => bots.has(bot));
  };
  const [own, others] = [botsOf(0), botsOf(1)];
  const allMeet = pairs.length === (rows.length * (rows.length - 1)) / 2;
  if (allMeet) return { rows, columns: rows, isTurned: false };
  const isTurned = others.length > own.length;
  return { rows: isTurned ? others : own, columns: isTurned ? own : others, isTurned };
}

/**
 * @param {League} league
 * @returns {(own: Row, other: Row) => HTMLElement | undefined}
 */
function scoreMaker(league) {
  /** @param {Side} side */
  const lead = ({ counts: [wins, losses] }) => wins - losses;
  const digits = league.game === "battle" ? 2 : 0;
  // With halves rounded to even, the two scores of a pair still add up.
  const rounded = new Intl.NumberFormat("en", {
    minimumFractionDigits: digits,
    maximumFractionDigits: digits,
    roundingMode: "halfEven",
    signDisplay: "negative",
    useGrouping: false,
  });
  /** @type {Map<string, {side: Side, pair: number}>} */
  const meetings = new Map();
  let greatestLead = league.games;
  league.pairs.forEach(({ sides: [one, other] }, pair) => {
    meetings.set(`${one.bot} ${other.bot}`, { side: one, pair });
    meetings.set(`${other.bot} ${one.bot}`, { side: other, pair });
    greatestLead = Math.max(greatestLead, Math.abs(lead(one)), Math.abs(lead(other)));
  });

  return (own, other) => {
    const meeting = meetings.get(`${own.bot} ${other.bot}`);
    if (!meeting) return undefined;
    const { side, pair } = meeting;
    const [wins, losses, draws] = side.counts;
    const counts = side.faults > 0 ? t("wins {wins}, losses {losses}, draws {draws}, faults {faults}", { wins, losses, draws, faults: side.faults }) : t("wins {wins}, losses {losses}, draws {draws}", { wins, losses, draws });
    const summary =
      t("{bot} against {other}: {score} ({counts})", { bot: own.cells[1], other: other.cells[1], score: side.score, counts });
    const outcomes = outcomesOf(league, pair, side);
    const href = replayAddress(league, pair, Math.max(outcomes.indexOf("lost"), 0) + 1);
    const describe = () => describePair(league, pair, summary, outcomes);
    const text = rounded.format(side.score);
    const score = html("a", { ...(href && { href }), title: summary, tabindex: -1 }, text);
    score.classList.add(lead(side) < 0 ? "behind" : "ahead");
    score.classList.toggle("faulty", side.faults > 0);
    score.style.setProperty("--lead", String(Math.abs(lead(side)) / greatestLead));
    for (const type of ["focus", "pointermove"]) score.addEventListener(type, describe);
    if (byId("pair", HTMLElement).textContent === "") describe();
    return score;
  };
}

/**
 * How each game has ended for this side.
 * @param {League} league
 * @param {number} pair
 * @param {Side} side
 * @returns {Exclude<Outcome, "both_lost">[]}
 */
function outcomesOf({ pairs }, pair, side) {
  const isFirst = pairs[pair]?.sides[0] === side;
  return (pairs[pair]?.games ?? []).map((outcome) => {
    if (outcome === "drawn") return outcome;
    return outcome === (isFirst ? "won" : "lost") ? "won" : "lost";
  });
}

/**
 * A line each for the lost, drawn and won games, with a link for each that the page can play.
 * @param {League} league
 * @param {number} pair
 * @param {Outcome[]} outcomes
 */
function gameLists(league, pair, outcomes) {
  const headings = { lost: t("Games lost:"), drawn: t("Games drawn:"), won: t("Games won:") };
  return Object.entries(headings).flatMap(([wanted, heading]) => {
    const numbers = outcomes.flatMap((outcome, index) => {
      const href = replayAddress(league, pair, index + 1);
      return outcome === wanted ? [" ", href ? html("a", { href }, String(index + 1)) : String(index + 1)] : [];
    });
    return numbers.length > 0 ? [html("p", {}, heading, ...numbers)] : [];
  });
}

/**
 * @param {League} league
 * @param {number} pair
 * @param {string} summary
 * @param {Outcome[]} outcomes
 */
function describePair(league, pair, summary, outcomes) {
  if (byId("pair", HTMLElement).textContent === summary) return;
  const { pairs, games } = league;
  byId("games", HTMLElement).replaceChildren(...gameLists(league, pair, outcomes));
  const { replays = [], command = "" } = pairs[pair] ?? {};
  const held = replays.length < games ? t("This page has {count} of their games.", { count: replays.length }) : t("This page has all of their games.");
  byId("pair", HTMLElement).textContent = summary;
  byId("other-games", HTMLElement).textContent =
    (replays.length > 0 ? `${held} ` : "") + t("To see any one game, put its number and the paths of the bots' files into this command:");
  byId("command", HTMLElement).textContent = command;
}

/**
 * @param {HTMLElement} grid
 * @param {(HTMLElement | undefined)[][]} scores
 */
function connectFocus(grid, scores) {
  let current = scores.flat().find((score) => score);
  if (current) current.tabIndex = 0;
  grid.addEventListener("focusin", ({ target }) => {
    if (!current || !(target instanceof HTMLElement)) return;
    current.tabIndex = -1;
    current = target;
    current.tabIndex = 0;
  });
  grid.addEventListener("keydown", (event) => {
    const arrow = ARROWS[event.key];
    if (!arrow || event.altKey || event.metaKey) return;
    event.preventDefault();
    const row = scores.findIndex((line) => line.includes(current));
    const column = scores[row]?.indexOf(current) ?? 0;
    /** @param {number} steps */
    const after = (steps) => scores[row + steps * arrow[0]]?.[column + steps * arrow[1]];
    // A bot has no score against itself.
    (after(1) ?? after(2))?.focus();
  });
}
