// The line in which the user types at the prompt: its keys, its history and completion.

import { isComposing, onClick } from "./controls";
import { byId } from "./player";
import type { Answers } from "./protocol";

/** Nobody reads a longer list. */
const MAX_CHOICES = 60;

export interface EntryActions {
  enter: (text: string) => unknown;
  interrupt: () => unknown;
  complete: (before: string) => Promise<Answers["completeLine"]>;
}

export class EntryLine {
  readonly field = byId("entry", HTMLTextAreaElement);
  readonly #choices = byId("choices", HTMLElement);
  readonly #actions: EntryActions;
  /** Its last item is the line that is being typed. */
  readonly #history: string[];
  #place: number;

  constructor(history: string[], actions: EntryActions) {
    this.#history = [...history, ""];
    this.#place = history.length;
    this.#actions = actions;
    this.field.addEventListener("keydown", (event) => {
      if (!isComposing(event) && this.#takeKey(event)) event.preventDefault();
    });
    this.field.addEventListener("input", () => this.#show(this.field.value));
    onClick("enter", () => {
      this.#enter();
      this.field.focus();
    });
    onClick("interrupt", actions.interrupt);
  }

  /** Tells whether the key means something here. */
  #takeKey({ key, shiftKey, ctrlKey }: KeyboardEvent): boolean {
    const { value, selectionStart, selectionEnd } = this.field;
    const [before, after] = [value.slice(0, selectionStart), value.slice(selectionEnd)];
    if (shiftKey) return false;
    if (key === "Enter") this.#enter();
    else if (key === "ArrowUp" && !before.includes("\n")) this.#recall(-1);
    else if (key === "ArrowDown" && !after.includes("\n")) this.#recall(1);
    // In an empty line, Tab goes on to the next control.
    else if (key === "Tab" && value) void this.#complete(before, after);
    else if (key.toLowerCase() === "c" && ctrlKey && selectionStart === selectionEnd)
      this.#actions.interrupt();
    else return false;
    return true;
  }

  #enter(): void {
    const text = this.field.value;
    if (text && text !== this.#history.at(-2)) this.#history.splice(-1, 0, text);
    this.#place = this.#history.length - 1;
    this.#show("");
    this.#actions.enter(text);
  }

  #recall(by: number): void {
    if (this.#place === this.#history.length - 1) this.#history[this.#place] = this.field.value;
    const text = this.#history[this.#place + by];
    if (text === undefined) return;
    this.#place += by;
    this.#show(text);
  }

  async #complete(before: string, after: string): Promise<void> {
    const typed = this.field.value;
    const { kept, choices } = await this.#actions.complete(before);
    if (this.field.value !== typed || choices.length === 0) return;
    const shared = kept + choices.reduce(commonStart);
    const start = shared.length >= before.length ? shared : before;
    this.#show(start + after);
    this.field.setSelectionRange(start.length, start.length);
    if (choices.length > 1) this.#choices.textContent = choices.slice(0, MAX_CHOICES).join("  ");
  }

  #show(text: string): void {
    if (this.field.value !== text) this.field.value = text;
    this.field.rows = text.split("\n", 6).length;
    this.#choices.textContent = "";
  }
}

function commonStart(one: string, other: string): string {
  let start = "";
  for (const character of one) {
    if (!other.startsWith(start + character)) break;
    start += character;
  }
  return start;
}
