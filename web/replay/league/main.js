// Starts a league's page. Its address says whether it shows the tables or a game, so that the
// browser's Back works and a game can be linked to.

/** @import { Scene } from "../script/scene.js" */
/** @import { League } from "./data.js" */
import { followAddress, goToNotedMoment, noteMoment, replaceBattle } from "../script/address.js";
import { byId, remark } from "../script/dom.js";
import { connectPickerKeys, fillPicker, showTitle } from "../script/header.js";
import { readJson, startLanguage, t } from "../script/language.js";
import { startPlayer } from "../script/show.js";
import { showPairs } from "./pairs.js";
import { showFaults, showStandings } from "./tables.js";

/**
 * @param {string} packed
 * @returns {Promise<Scene>}
 */
function unpacked(packed) {
  const bytes = Uint8Array.from(atob(packed), (character) => character.charCodeAt(0));
  const json = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Response(json).text().then(readJson);
}

function wasReloaded() {
  const [navigation] = performance.getEntriesByType("navigation");
  return navigation instanceof PerformanceNavigationTiming && navigation.type === "reload";
}

/**
 * @param {League} league
 * @param {() => void} nameLeague
 */
function connectReplays(league, nameLeague) {
  const show = startPlayer({ keysFrom: document, onRest: noteMoment });
  const tables = byId("tables", HTMLElement);
  /** Where the reader has left the tables. */
  let place = { top: 0, focus: document.activeElement };
  let visits = 0;

  followAddress(async (address) => {
    const visit = (visits += 1);
    const [pair = 0, game = 0] = address.battle.split("-").map(Number);
    const replays = league.pairs[pair - 1]?.replays ?? [];
    const replay = replays.find((it) => it.game === game);
    if (!replay && address.battle) remark(t("The link is to a battle that this page does not have."));
    const scene = replay && (await unpacked(replay.scene));
    if (visit !== visits) return;

    const [opens, closes] = [scene && !tables.hidden, !scene && tables.hidden];
    if (opens) place = { top: scrollY, focus: document.activeElement };
    tables.hidden = Boolean(scene);
    byId("back", HTMLElement).hidden = !scene;
    const labels = scene ? replays.map((it) => t("Game {number} · {verdict}", { number: it.game, verdict: it.verdict })) : [];
    const chosen = replays.findIndex((it) => it === replay);
    fillPicker(labels, chosen, (at) => replaceBattle(`${pair}-${replays[at]?.game}`));
    const player = show(scene);
    if (player) {
      showTitle(player.scene.title, t("battle replay"));
      if (address.time !== undefined) goToNotedMoment(player, address);
      else if (!(visit === 1 && wasReloaded()) && !matchMedia("(prefers-reduced-motion: reduce)").matches) player.toggle();
    }
    if (opens) {
      byId("player", HTMLElement).focus();
      scrollTo(0, 0);
    } else if (closes) {
      nameLeague();
      scrollTo(0, place.top);
      if (place.focus instanceof HTMLElement) place.focus.focus();
    }
  });
  connectPickerKeys();
  addEventListener("keydown", ({ key }) => {
    const isForPage = key === "Escape" && !document.querySelector(":popover-open");
    if (isForPage && tables.hidden) location.hash = "";
  });
}

function main() {
  startLanguage();
  /** @type {League} */
  const league = readJson(byId("league", HTMLScriptElement).text);
  const count = league.rows.length;
const title = league.game === "battle" ? t("Tank league of {count} bots", { count }) : t("Rock-paper-scissors league of {count} bots", { count });
  const nameLeague = () => showTitle(title, "rbc");
  nameLeague();
  showStandings(league);
  showPairs(league);
  showFaults(league);
  if (league.game === "battle") connectReplays(league, nameLeague);
  else followAddress(() => {});
}

main();
