// Decides which presses of a key are shortcuts, and which belong to the control with the focus.

import { byId } from "./dom.js";

/** What a list leaves to the shortcuts. It needs the other keys to open and to choose. */
const SPARED_BY_LISTS = ["ArrowLeft", "ArrowRight", "[", "]"];

/**
 * A control keeps its own keys only if the keyboard led to it. After a click it has the focus too,
 * but Space is then meant to play.
 * @param {EventTarget} source
 * @param {(key: string) => (() => void) | undefined} actionOf
 */
export function connectKeys(source, actionOf) {
  /** @type {Element | null} */
  let clicked = null;
  source.addEventListener("pointerdown", ({ target }) => {
    clicked = target instanceof Element ? target.closest("button, select") : null;
  });
  source.addEventListener("keyup", (event) => {
    if (event instanceof KeyboardEvent && event.key === "Tab") clicked = null;
  });
  source.addEventListener("keydown", (event) => {
    if (!(event instanceof KeyboardEvent)) return;
    if (isForBrowser(event) || isTextField(event.target)) return;
    const [action, wasClicked] = [actionOf(event.key), event.target === clicked];
    if (!action || (!wasClicked && isForControl(event))) return;
    event.preventDefault();
    // The control would otherwise show a focus ring, and might still act on the key.
    if (wasClicked) byId("player", HTMLElement).focus({ preventScroll: true });
    action();
  });
}

/** @param {KeyboardEvent} event */
function isForBrowser(event) {
  // Many keyboards type brackets with AltGr, which some systems report as Ctrl and Alt.
  return (event.altKey || event.ctrlKey || event.metaKey) && !event.getModifierState("AltGraph");
}

/** @param {EventTarget | null} target */
function isTextField(target) {
  if (!(target instanceof HTMLElement)) return false;
  return target.isContentEditable || target.matches("textarea, input:not([type=range])");
}

/** @param {KeyboardEvent} event */
function isForControl({ key, target }) {
  if (target instanceof HTMLSelectElement) return !SPARED_BY_LISTS.includes(key);
  return target instanceof HTMLButtonElement && key === " ";
}
