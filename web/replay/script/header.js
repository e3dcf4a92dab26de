// The title and the choice of battle.

import { byId, shiftChoice } from "./dom.js";
import { connectKeys } from "./keys.js";

/**
 * @param {string} title
 * @param {string} kind
 */
export function showTitle(title, kind) {
  byId("title", HTMLElement).textContent = title;
  document.title = `${title} · ${kind}`;
}

/**
 * @param {string[]} labels
 * @param {number} chosen
 * @param {(index: number) => void} choose
 */
export function fillPicker(labels, chosen, choose) {
  const picker = byId("picker", HTMLSelectElement);
  picker.replaceChildren(...labels.map((label) => new Option(label)));
  picker.selectedIndex = chosen;
  picker.hidden = labels.length < 2;
  picker.onchange = () => choose(picker.selectedIndex);
}

export function connectPickerKeys() {
  connectKeys(document, (key) =>
    key === "[" || key === "]" ? () => shiftChoice("picker", key === "[" ? -1 : 1) : undefined,
  );
}
