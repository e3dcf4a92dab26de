// Messages and questions of the page itself.

import { type Action, button } from "./controls";
import { byId, html } from "./player";

/** The latest few stay until they are closed. */
const MOST_NOTICES = 2;

export function notify(text: string, offer?: [label: string, action: Action]): void {
  const [area, notice] = [byId("notice", HTMLElement), html("div", {}, html("p", {}, text))];
  const closing = (label: string, action?: Action): HTMLElement =>
    button(label, () => (notice.remove(), action?.()));
  notice.append(...(offer ? [closing(...offer)] : []), closing("Close"));
  const others = [...area.children].filter((other) => other.textContent !== notice.textContent);
  area.replaceChildren(...[...others, notice].slice(-MOST_NOTICES));
}

/** Shows a dialog, and gives the index of the choice, or nothing if it is dismissed. */
export function ask(
  title: string,
  content: (Node | string)[],
  choices: string[],
  dismissal = "Cancel",
): Promise<number | undefined> {
  const dialog = byId("dialog", HTMLDialogElement);
  const buttons = choices.map((label, index) => button(label, () => dialog.close(String(index))));
  dialog.replaceChildren(
    html("h2", { id: "dialog-title" }, title),
    ...content,
    html(
      "div",
      { class: "toolbar" },
      ...buttons,
      button(dismissal, () => dialog.close("")),
    ),
  );
  dialog.onkeydown = (event) => {
    if (event.key !== "Enter" || !(event.target instanceof HTMLInputElement)) return;
    event.preventDefault();
    buttons[0]?.click();
  };
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => resolve(dialog.returnValue ? Number(dialog.returnValue) : undefined);
  });
}

/** A field for a dialog. Its text is selected when it gets the focus. */
export function textField(label: string, value: string): HTMLInputElement {
  const field = Object.assign(document.createElement("input"), { value, spellcheck: false });
  field.ariaLabel = label;
  field.addEventListener("focus", () => field.select());
  return field;
}
