// The list of orders and events, with the moment's subject lit.

/** @import { Player } from "./player.js" */
/** @import { LineFinder } from "./rows.js" */
/** @import { View } from "./scene.js" */
import { byId, html } from "./dom.js";
import { connectFilter } from "./filter.js";
import { rowsOf } from "./rows.js";
import { lastUpTo } from "./search.js";

/** Rows come in groups of this many, and the browser lays out only the groups in sight. */
const GROUP_SIZE = 100;

/**
 * @param {Player} player
 * @param {LineFinder} [findLine]
 * @returns {View}
 */
export function logView(player, findLine) {
  const [log, { entries }] = [byId("log", HTMLElement), player.scene];
  const filter = connectFilter(player.scene, () => {
    list();
    view(player.moment);
  });
  player.isListed = filter.admits;

  /** @param {number} entry */
  const showOrder = (entry) => {
    if (!filter.admits(entry)) filter.clear();
    log.focus({ preventScroll: true });
    player.goToEntry(entry);
  };
  const rows = rowsOf(player.scene, showOrder, findLine);
  rows.forEach((row, entry) => row.addEventListener("click", () => player.goToEntry(entry)));

  /** @type {number[]} The entries that the filter admits. */
  let listed = [];
  /** @type {{subject: number, height: number} | undefined} What the list was scrolled for. */
  let shown;

  function list() {
    listed = [...entries.keys()].filter(filter.admits);
    listed.forEach((entry, at) => {
      const isSameTime = entries[listed[at - 1] ?? -1]?.time === entries[entry]?.time;
      rows[entry]?.classList.toggle("same-time", isSameTime);
    });
    log.replaceChildren(...inGroups(listed.flatMap((entry) => rows[entry] ?? [])));
    byId("no-events", HTMLElement).hidden = listed.length > 0;
    if (shown) shown.height = -1;
  }

  /** @type {View} */
  function view({ subject }) {
    const height = log.clientHeight;
    if (subject === shown?.subject && height === shown.height) return;
    setLit(rows[shown?.subject ?? -1], false);
    setLit(rows[subject], true);
    const nearest = listed[Math.max(lastUpTo(listed, (entry) => entry, subject), 0)];
    reveal(rows[nearest ?? -1], log);
    shown = { subject, height };
  }

  list();
  return view;
}

/** @param {HTMLElement[]} rows */
function inGroups(rows) {
  return Array.from({ length: Math.ceil(rows.length / GROUP_SIZE) }, (_, group) =>
    html("div", { role: "none" }, ...rows.slice(group * GROUP_SIZE, (group + 1) * GROUP_SIZE)),
  );
}

/**
 * @param {HTMLElement | undefined} row
 * @param {boolean} isLit
 */
function setLit(row, isLit) {
  if (!row) return;
  row.ariaCurrent = isLit ? "true" : null;
  for (const control of row.querySelectorAll("button")) control.tabIndex = isLit ? 0 : -1;
}

/**
 * Scrolls the list to keep the row and the next few in sight. `scrollIntoView` would also scroll
 * the page around the player.
 * @param {HTMLElement | undefined} row
 * @param {HTMLElement} log
 */
function reveal(row, log) {
  const group = row?.parentElement;
  if (!row || !group) return;
  const near = [group.previousElementSibling, group, group.nextElementSibling];
  for (const it of log.children) it.classList.toggle("near", near.includes(it));
  const [inner, outer] = [row.getBoundingClientRect(), log.getBoundingClientRect()];
  const tooLow = inner.bottom - (outer.bottom - outer.height / 3);
  const tooHigh = inner.top - outer.top;
  log.scrollTop += Math.min(tooHigh, Math.max(tooLow, 0));
}
