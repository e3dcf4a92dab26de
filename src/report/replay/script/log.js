// The list of orders and events, with the latest one lit.

/** @import { Player } from "./player.js" */
/** @import { Entry, Quotation, Scene, View } from "./scene.js" */
import { tinted } from "./colours.js";
import { byId, html } from "./dom.js";
import { seconds } from "./sixths.js";

/** Rows come in groups of this many, and the browser lays out only the groups in sight. */
const GROUP_SIZE = 100;

/**
 * @param {Player} player
 * @returns {View}
 */
export function logView(player) {
  const log = byId("log", HTMLElement);
  const rows = player.scene.entries.map((entry, index) => {
    const row = rowOf(player.scene, entry, index);
    row.addEventListener("click", () => player.goToEntry(index));
    return row;
  });
  log.replaceChildren();
  log.removeAttribute("aria-activedescendant");
  for (let first = 0; first < rows.length; first += GROUP_SIZE) {
    log.append(html("div", { role: "presentation" }, ...rows.slice(first, first + GROUP_SIZE)));
  }

  /** @type {HTMLElement | undefined} */
  let lit;
  return ({ entry }) => {
    const row = rows[entry];
    if (!row || row === lit) return;
    lit?.setAttribute("aria-selected", "false");
    row.setAttribute("aria-selected", "true");
    log.setAttribute("aria-activedescendant", row.id);
    reveal(row, log);
    lit = row;
  };
}

/**
 * @param {Scene} scene
 * @param {Entry} entry
 * @param {number} index
 */
function rowOf({ entries, quotations }, { time, kind, tank, text, quotation }, index) {
  const row = html(
    "div",
    { id: `entry-${index}`, class: `entry ${kind}`, role: "option", "aria-selected": false },
    html("span", { class: "time" }, seconds(time)),
    html("span", { class: "text" }, text),
  );
  row.classList.toggle("same-time", entries[index - 1]?.time === time);
  const source = quotations[quotation ?? -1];
  if (source) row.append(...quoted(source));
  return tinted(row, tank);
}

/** @param {Quotation} quotation */
function quoted({ place, before, marked, after }) {
  return [
    html("code", {}, before, html("mark", {}, marked), after),
    html("bdi", { class: "place" }, place),
  ];
}

/**
 * Scrolls the list to keep the row and the next few in sight. `scrollIntoView` would also scroll
 * the page, and on a phone take the field away.
 * @param {HTMLElement} row
 * @param {HTMLElement} list
 */
function reveal(row, list) {
  const [inner, outer] = [row.getBoundingClientRect(), list.getBoundingClientRect()];
  const tooLow = inner.bottom - (outer.bottom - outer.height / 3);
  const tooHigh = inner.top - outer.top;
  list.scrollTop += Math.min(tooHigh, Math.max(tooLow, 0));
}
