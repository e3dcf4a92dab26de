// The marks of the hits above the timeline. They are moved apart, so that each can be clicked.

/** @import { NumberedEntry } from "./hits.js" */
/** @import { Player } from "./player.js" */
/** @import { View } from "./scene.js" */
import { tinted } from "./colours.js";
import { button, byId, svg } from "./dom.js";
import { hitsOf } from "./hits.js";
import { t } from "./language.js";
import { seconds } from "./sixths.js";

/** @typedef {[NumberedEntry, ...NumberedEntry[]]} HitGroup */

/**
 * @param {Player} player
 * @returns {View}
 */
export function marksView(player) {
  const [strip, hits] = [byId("hit-marks", HTMLElement), hitsOf(player.scene)];
  let drawnWidth = -1;
  return () => {
    // A mark is as wide as the strip is high.
    const { width, height: size } = strip.getBoundingClientRect();
    if (width === drawnWidth || size === 0) return;
    drawnWidth = width;

    /** @param {NumberedEntry} hit */
    const xOf = ({ time }) => (width * player.timeScale.positionOf(time)) / player.timeScale.length;
    const groups = grouped(hits, Math.floor(width / size) + 1, xOf);
    const places = spread(groups.map(([first]) => xOf(first)), size, width);
    const stems = svg("svg", { class: "stems", "aria-hidden": true });
    const marks = groups.map((group, index) => {
      const [[first], x1 = 0, mark] = [group, places[index], markOf(group, player)];
      stems.append(tinted(svg("line", { x1, x2: xOf(first), y2: "100%" }), first.tank));
      mark.style.left = `${x1}px`;
      return mark;
    });
    strip.replaceChildren(stems, ...marks);
  };
}

/**
 * One group for each hit, or if they are too many, the nearest joined.
 * @param {NumberedEntry[]} hits
 * @param {number} most
 * @param {(hit: NumberedEntry) => number} xOf
 */
function grouped(hits, most, xOf) {
  const groups = hits.map((hit) => /** @type {HitGroup} */ ([hit]));
  while (groups.length > most) {
    const spans = groups.map(([first], index) => {
      const last = groups[index + 1]?.at(-1);
      return last ? xOf(last) - xOf(first) : Infinity;
    });
    const nearest = spans.indexOf(Math.min(...spans));
    groups[nearest]?.push(...groups.splice(nearest + 1, 1).flat());
  }
  return groups;
}

/**
 * Places from 0 to `width` that are near the wanted ones and at least `gap` apart. Each is midway
 * between where pushing to the right and pushing to the left would put it.
 * @param {number[]} wanted In rising order.
 * @param {number} gap
 * @param {number} width
 */
function spread(wanted, gap, width) {
  /** @param {number[]} places */
  const pushed = (places) => {
    let free = 0;
    return places.map((place, index) => {
      const x = Math.min(Math.max(place, free), width - gap * (places.length - 1 - index));
      free = x + gap;
      return x;
    });
  };
  /** @param {number[]} places */
  const mirrored = (places) => places.map((place) => width - place).reverse();
  const leftwards = mirrored(pushed(mirrored(wanted)));
  return pushed(wanted).map((place, index) => (place + (leftwards[index] ?? place)) / 2);
}

/**
 * Each click goes to the group's next hit. The key for that is H, so Tab passes the marks by.
 * @param {HitGroup} group
 * @param {Player} player
 */
function markOf(group, player) {
  const [first, count] = [group[0], group.length > 1 ? String(group.length) : ""];
  const title = count
    ? t("{count} hits from {time} on", { count, time: seconds(first.time) })
    : `${seconds(first.time)} · ${first.text}`;
  const mark = button({ class: "hit-mark", title, tabindex: -1 }, count, () => {
    const present = group.findIndex(({ entry }) => entry === player.moment.subject);
    player.goToEntry((group[present + 1] ?? first).entry);
  });
  return tinted(mark, first.tank);
}
