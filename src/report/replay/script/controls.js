// Connects the buttons, the timeline and the keys to the player.

/** @import { Player } from "./player.js" */
import { byId } from "./dom.js";

/** @typedef {(player: Player) => void} Command */

/** @type {{keys: string[], button?: string, run: Command}[]} */
const COMMANDS = [
  { keys: [" "], button: "play", run: (player) => player.toggle() },
  { keys: ["ArrowLeft"], button: "step-back", run: (player) => player.step(-1) },
  { keys: ["ArrowRight"], button: "step-on", run: (player) => player.step(1) },
  { keys: ["ArrowUp"], button: "previous-event", run: (player) => player.previousEvent() },
  { keys: ["ArrowDown"], button: "next-event", run: (player) => player.nextEvent() },
  { keys: ["Home"], button: "rewind", run: (player) => player.rewind() },
  { keys: ["End"], run: (player) => player.seek(player.scene.end) },
  { keys: ["h", "H"], run: (player) => player.nextHit() },
  { keys: ["-"], run: () => shiftChoice("speed", -1) },
  { keys: ["+", "="], run: () => shiftChoice("speed", 1) },
  { keys: ["["], run: () => shiftChoice("picker", -1) },
  { keys: ["]"], run: () => shiftChoice("picker", 1) },
];

/** @param {() => Player | undefined} onShow Gives the player of the battle on show, if any. */
export function connectControls(onShow) {
  /** @type {(target: Element, type: string, run: Command) => void} */
  const connect = (target, type, run) =>
    target.addEventListener(type, () => {
      const player = onShow();
      if (player) run(player);
    });
  for (const { button, run } of COMMANDS) {
    if (button) connect(byId(button, HTMLButtonElement), "click", run);
  }
  document.addEventListener("keydown", (event) => {
    const [player, command] = [onShow(), COMMANDS.find(({ keys }) => keys.includes(event.key))];
    if (!player || !command || isTaken(event)) return;
    event.preventDefault();
    command.run(player);
  });

  const scrubber = byId("scrubber", HTMLInputElement);
  connect(scrubber, "input", (player) => {
    player.seek(Math.round(player.reel.timeAt(scrubber.valueAsNumber)));
  });
  connect(byId("speed", HTMLSelectElement), "change", (player) => {
    player.speed = chosenSpeed();
  });
}

export function chosenSpeed() {
  return Number(byId("speed", HTMLSelectElement).value);
}

/** @param {Player} player */
export function showPlayState({ isPlaying }) {
  const play = byId("play", HTMLButtonElement);
  play.classList.toggle("playing", isPlaying);
  play.ariaLabel = isPlaying ? "Pause" : "Play";
  // In play, events come faster than a screen reader can speak them.
  byId("caption", HTMLElement).ariaLive = isPlaying ? "off" : "polite";
}

/**
 * Whether the key is the browser's, or means something to the control that has the focus.
 * @param {KeyboardEvent} event
 */
function isTaken(event) {
  const { key, target, altKey, ctrlKey, metaKey } = event;
  // Many keyboards type brackets with AltGr, which some systems report as Ctrl and Alt.
  if ((altKey || ctrlKey || metaKey) && !event.getModifierState("AltGraph")) return true;
  if (target instanceof HTMLSelectElement) return [" ", "ArrowUp", "ArrowDown"].includes(key);
  return target instanceof HTMLButtonElement && key === " ";
}

/**
 * Picks the next or previous choice of a list, if there is one.
 * @param {string} id
 * @param {1 | -1} by
 */
function shiftChoice(id, by) {
  const list = byId(id, HTMLSelectElement);
  if (!list.options[list.selectedIndex + by]) return;
  list.selectedIndex += by;
  list.dispatchEvent(new Event("change"));
}
