// Messages and questions of the page itself.

import { type Action, button, isComposing } from "./controls";
import { byId, html, t } from "./player";

const area = byId("notice", HTMLElement);
/** The latest dialog, for which the next one waits. */
let latestDialog = Promise.resolve<number | undefined>(undefined);

addEventListener("pointerdown", ({ target }) => {
  if (target instanceof Node && area.contains(target)) return;
  for (const notice of area.querySelectorAll(".plain")) notice.remove();
});

/** It stays until the next click; with an offer, until it is closed or removed. */
export function notify(text: string, offer?: [label: string, action: Action]): HTMLElement {
  const notice = html("div", { class: offer ? "" : "plain" }, html("p", {}, text));
  const closing = (label: string, action?: Action): HTMLElement =>
    button(label, () => (notice.remove(), action?.()));
  notice.append(...(offer ? [closing(...offer)] : []), closing(t("Close")));
  // One action may cause two notices, so the one before stays.
  const earlier = [...area.querySelectorAll(".plain")];
  for (const other of earlier) {
    if (other !== earlier.at(-1) || other.textContent === notice.textContent) other.remove();
  }
  area.append(notice);
  return notice;
}

/** Shows a dialog, and gives the index of the choice, or nothing if it is dismissed. */
export function ask(...question: Parameters<typeof showDialog>): Promise<number | undefined> {
  return (latestDialog = latestDialog.then(() => showDialog(...question)));
}

function showDialog(
  title: string,
  content: (Node | string)[],
  choices: string[],
  dismissal = t("Cancel"),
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
    if (event.key !== "Enter" || isComposing(event) || !(event.target instanceof HTMLInputElement))
      return;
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
