// Buttons and lists.

import { byId, html } from "./player";

/** An action that fails is reported by the page's handler of rejections. */
export type Action = () => unknown;

export function onClick(id: string, action: Action): void {
  byId(id, HTMLButtonElement).addEventListener("click", () => void action());
}

export function button(text: string, action: Action, kind = ""): HTMLElement {
  const element = html("button", { type: "button", class: kind }, text);
  element.addEventListener("click", () => void action());
  return element;
}

/** Keeps the choice if it is still there, and leaves a list alone that has not changed. */
export function fillList(list: HTMLSelectElement, choices: [value: string, label: string][]): void {
  const present = Array.from(list.options, ({ value, label }) => [value, label]);
  if (JSON.stringify(present) === JSON.stringify(choices)) return;
  const chosen = list.value;
  list.replaceChildren(...choices.map(([value, label]) => new Option(label, value)));
  list.selectedIndex = Math.max(
    choices.findIndex(([value]) => value === chosen),
    0,
  );
}

/** Opens a menu under its button, and closes it on a choice. */
export function connectMenu(menuId: string, buttonId: string): void {
  const menu = byId(menuId, HTMLElement);
  menu.addEventListener("beforetoggle", () => {
    const { left, bottom } = byId(buttonId, HTMLElement).getBoundingClientRect();
    menu.style.setProperty("--left", `${left}px`);
    menu.style.setProperty("--top", `${bottom}px`);
  });
  const close = ({ target }: Event): void => {
    if (target instanceof HTMLButtonElement) menu.hidePopover();
  };
  // Before the action, which may move the focus.
  menu.addEventListener("click", close, { capture: true });
}

/** Whether the key belongs to an input method. Safari tells the Enter that ends one only by its code. */
export function isComposing(event: KeyboardEvent): boolean {
  // eslint-disable-next-line @typescript-eslint/no-deprecated -- see above
  return event.isComposing || event.keyCode === 229;
}

/** Whether the key was pressed with Ctrl, or with Command on a Mac. */
export function isShortcut(event: KeyboardEvent, key: string): boolean {
  return (
    event.key.toLowerCase() === key.toLowerCase() &&
    (event.ctrlKey || event.metaKey) &&
    !event.altKey
  );
}
