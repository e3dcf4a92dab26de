// Keeps the battle, the moment and the theme in the page's address, as in
// `#case-8&time=3.33&event=12&theme=dark`, so that they outlast a reload, a copy and Back.

/** @import { Player } from "./player.js" */
import { SECOND } from "./sixths.js";
import { connectThemeSwitch, showTheme } from "./theme.js";

/**
 * @typedef {object} Address
 * @property {string} battle Each kind of page has its own way to name one.
 * @property {string} [time] In seconds. The start of a battle has none.
 * @property {string} [event] Counted from 1. It stands only where the time is not enough.
 * @property {string} [theme]
 */

/** In milliseconds. Browsers refuse to change the address as often as a held key repeats. */
const WRITING_PAUSE = 350;

/** @type {Address} */
let noted = { battle: "" };
let knownHash = "";
/** @type {number | undefined} */
let writingPause;
/** @type {(address: Address) => void} */
let showAddress;

/**
 * Calls `show` now and whenever the reader goes to another address, and connects the theme.
 * @param {(address: Address) => void} show
 */
export function followAddress(show) {
  showAddress = show;
  const follow = () => {
    knownHash = location.hash;
    const pairs = new URLSearchParams(knownHash.slice(1));
    const battle = [...pairs].find(([, value]) => value === "")?.[0] ?? "";
    const { time, event, theme = noted.theme } = Object.fromEntries(pairs);
    showTheme(theme);
    note({ battle, time, event, theme });
    show(noted);
  };
  connectThemeSwitch(null, (theme) => note({ ...noted, theme }));
  addEventListener("hashchange", follow);
  // The reader may reload the page at once.
  for (const type of ["keyup", "click"]) addEventListener(type, endWritingPause);
  follow();
}

/** @param {string} battle It takes the present one's place in the browser's history. */
export function replaceBattle(battle) {
  note({ battle, theme: noted.theme });
  showAddress(noted);
}

/** @param {Player} player */
export function noteMoment(player) {
  const { time, entry, subject } = player.moment;
  const usual = player.momentAt(time);
  const isStart = time === 0 && subject === player.scene.tanks.length - 1;
  const isUsual = entry === usual.entry && subject === usual.subject;
  note({
    ...noted,
    time: isStart ? undefined : String(Number((time / SECOND).toFixed(2))),
    event: isStart || isUsual ? undefined : String(subject + 1),
  });
}

/**
 * The page may have been written anew since the address was made, so the event counts only if it
 * is still at that time.
 * @param {Player} player
 * @param {Address} address
 */
export function goToNotedMoment(player, address) {
  const [time, entry] = [Math.round(Number(address.time) * SECOND), Number(address.event) - 1];
  if (player.scene.entries[entry]?.time === time) player.goToEntry(entry);
  else if (!Number.isNaN(time)) player.seek(time);
}

/** @param {Address} address */
function note(address) {
  noted = address;
  // A battle that is put on show rests at its start before it goes to the noted moment.
  queueMicrotask(writeAddress);
}

function writeAddress() {
  if (writingPause !== undefined) return;
  // The reader has gone to another address, of which `hashchange` has yet to tell.
  if (location.hash !== knownHash) return;
  const { battle, time, event, theme } = noted;
  const pairs = Object.entries({ time, event, theme }).flatMap(([key, value]) =>
    value ? `${key}=${encodeURIComponent(value)}` : [],
  );
  const hash = [encodeURIComponent(battle), ...pairs].filter(Boolean).join("&");
  if (hash === location.hash.slice(1)) return;
  history.replaceState(null, "", `#${hash}`);
  knownHash = location.hash;
  writingPause = setTimeout(endWritingPause, WRITING_PAUSE);
}

function endWritingPause() {
  clearTimeout(writingPause);
  writingPause = undefined;
  writeAddress();
}
