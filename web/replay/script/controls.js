// Connects the buttons, the timeline and the keys to the player.

/** @import { Player } from "./player.js" */
import { byId, remark, shiftChoice } from "./dom.js";
import { connectKeys } from "./keys.js";
import { t } from "./language.js";

/** @typedef {(player: Player) => void} Command */

/** @type {{keys: string[], id?: string, run: Command}[]} The id is a button's. */
const COMMANDS = [
  { keys: [" "], id: "play", run: (player) => player.toggle() },
  { keys: ["ArrowLeft"], id: "step-back", run: (player) => player.step(-1) },
  { keys: ["ArrowRight"], id: "step-on", run: (player) => player.step(1) },
  { keys: ["ArrowUp"], id: "previous-event", run: (player) => player.previousEvent() },
  { keys: ["ArrowDown"], id: "next-event", run: (player) => player.nextEvent() },
  { keys: ["Home"], id: "rewind", run: (player) => player.rewind() },
  { keys: ["End"], run: (player) => player.seek(player.scene.end) },
  { keys: ["h", "H"], run: goToHit },
  { keys: ["-"], run: () => shiftChoice("speed", -1) },
  { keys: ["+", "="], run: () => shiftChoice("speed", 1) },
];

/**
 * @param {() => Player | undefined} onShow Gives the player of the battle on show, if any.
 * @param {EventTarget} keysFrom
 */
export function connectControls(onShow, keysFrom) {
  /** @type {(target: Element, type: string, run: Command) => void} */
  const connect = (target, type, run) =>
    target.addEventListener(type, () => {
      const player = onShow();
      if (player) run(player);
    });
  for (const { id, run } of COMMANDS) {
    if (id) connect(byId(id, HTMLButtonElement), "click", run);
  }
  connectKeys(keysFrom, (key) => {
    const [player, command] = [onShow(), COMMANDS.find(({ keys }) => keys.includes(key))];
    return player && command && (() => command.run(player));
  });

  const scrubber = byId("scrubber", HTMLInputElement);
  connect(scrubber, "input", (player) => {
    player.seek(Math.round(player.timeScale.timeAt(scrubber.valueAsNumber)));
  });
  connect(byId("speed", HTMLSelectElement), "change", (player) => {
    player.speed = chosenSpeed();
  });
}

/** @param {Player} player */
function goToHit(player) {
  if (player.scene.entries.some(({ kind }) => kind === "hit")) player.nextHit();
  else remark(t("No tank is hit in this battle."));
}

export function chosenSpeed() {
  return Number(byId("speed", HTMLSelectElement).value);
}

/** @param {Player} player */
export function showPlayState({ isPlaying }) {
  const play = byId("play", HTMLButtonElement);
  play.classList.toggle("playing", isPlaying);
  play.ariaLabel = isPlaying ? t("Pause") : t("Play");
  // In play, events come faster than a screen reader can speak them.
  byId("caption", HTMLElement).ariaLive = isPlaying ? "off" : "polite";
}
