// The standings, and each bot's first fault.

/** @import { Fault, League } from "./data.js" */
import { byId, html } from "../script/dom.js";
import { t } from "../script/language.js";

/**
 * The address of a game's replay, if the page has one.
 * @param {League} league
 * @param {number} pair
 * @param {number} game
 */
export function replayAddress({ pairs }, pair, game) {
  return pairs[pair]?.replays.some((it) => it.game === game) ? `#${pair + 1}-${game}` : undefined;
}

/** @param {League} league */
export function showStandings({ legend, rows }) {
  byId("legend", HTMLElement).textContent = legend;
  for (const { cells, fault } of rows) {
    const [rank, name, ...figures] = cells;
    const row = html(
      "tr",
      { class: fault ? "faulty" : "" },
      html("td", {}, rank),
      html("th", { scope: "row", title: name }, html("bdi", {}, name)),
      ...figures.map((figure) => html("td", {}, figure)),
    );
    byId("standings", HTMLElement).append(row);
  }
}

/** @param {League} league */
export function showFaults(league) {
  const section = byId("faults", HTMLElement);
  const faults = league.rows.flatMap(({ fault }) => (fault ? [faultCard(league, fault)] : []));
  section.append(...faults);
  section.hidden = faults.length === 0;
}

/**
 * @param {League} league
 * @param {Fault} fault
 */
function faultCard(league, { heading, report, pair, game, command }) {
  const href = replayAddress(league, pair, game);
  const way = href
    ? [html("a", { href }, t("Watch that game"))]
    : [t("To see that game:"), " ", html("code", {}, command)];
  const parts = [html("h3", {}, heading), html("pre", { tabindex: 0 }, report), html("p", {}, ...way)];
  return html("article", {}, ...parts);
}
