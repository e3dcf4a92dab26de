// The prompt, with the field beside it and the keys and buttons of a fight.

import { fillList, onClick } from "./controls";
import { Stopped } from "./engine";
import { EntryLine } from "./entry-line";
import type { Files } from "./files";
import { nodesOf } from "./output";
import { byId, html, type LineFinder, svg, t } from "./player";
import { PromptSession } from "./prompt-session";
import type { Entry, Way } from "./protocol";
import type { ReplayChannel } from "./replay";

/** Older parts of the transcript are dropped. */
const MAX_NODES = 5000;
/** In milliseconds. Not every browser counts taps as it counts clicks. */
const DOUBLE_TAP = 500;
const UNDO: Entry = { kind: "enter", text: ":undo" };

export class PromptView {
  readonly #session: PromptSession;
  readonly #line: EntryLine;
  readonly #replay: ReplayChannel;
  readonly #answers = byId("answers", HTMLElement);
  readonly #fight = byId("fight", HTMLElement);
  readonly #pads = byId("pads", HTMLFieldSetElement);
  readonly #opponent = byId("opponent", HTMLSelectElement);
  #canSteer = false;

  constructor(files: Files, replay: ReplayChannel, findLine: LineFinder) {
    this.#replay = Object.assign(replay, { findLine, isFieldOnly: true });
    this.#session = new PromptSession(files, (passage) => {
      this.#answers.append(...nodesOf(passage, findLine));
    });
    this.#line = new EntryLine(this.#session.typed, {
      enter: (text) => this.#enter({ kind: "enter", text }),
      interrupt: () =>
        this.#session.isBusy ? this.#session.stop() : this.#enter({ kind: "cancel" }),
      complete: (before) => this.#session.ask({ kind: "completeLine", before }),
    });
    let started = -Infinity;
    byId("start-fight", HTMLElement).addEventListener("click", ({ detail: clicks, timeStamp }) => {
      // A double click or a double tap would give up the duel that its first half has started.
      if (clicks > 1 || timeStamp - started < DOUBLE_TAP) return;
      started = timeStamp;
      this.#showReplay(false);
      void this.#enter({ kind: "fight", opponent: this.#opponent.value }).then(() => {
        // On a phone the page may have been scrolled down to the line.
        byId("side", HTMLElement).scrollIntoView({ block: "nearest" });
      });
    });
    onClick("undo", () => this.#enter(UNDO));
    onClick("watch", () => this.#showReplay(replay.isFieldOnly));
    this.#connectPads();
    byId("grid", SVGGElement).append(svg("circle", { id: "centre", cx: 60, cy: 60, r: 2.2 }));
  }

  async appear(): Promise<void> {
    // On a phone the keyboard would cover the field.
    if (matchMedia("(hover: hover)").matches) this.#line.field.focus();
    const { builtIn, own } = await this.#session.ask({ kind: "opponents" });
    fillList(
      this.#opponent,
      [...builtIn, ...own].map((name) => [name, t("against {bot}", { bot: name })]),
    );
    await this.#look();
    if (!this.#pads.disabled && !this.#line.field.value) this.#fight.focus({ preventScroll: true });
  }

  #showReplay(isShown: boolean): void {
    byId("watch", HTMLElement).ariaPressed = String(isShown);
    this.#replay.showFieldOnly(!isShown);
    this.#enablePads();
    (isShown ? byId("player", HTMLElement) : this.#fight).focus({ preventScroll: true });
    if (isShown) void this.#replay.playAgain();
  }

  /** While the replay is shown, the keys are the player's. */
  #enablePads(): void {
    this.#pads.disabled = !this.#canSteer || !this.#replay.isFieldOnly;
  }

  #connectPads(): void {
    const buttons = [...this.#pads.querySelectorAll("button")];
    for (const button of buttons) {
      const entry = { kind: button.dataset.act, way: button.dataset.way as Way } as Entry;
      button.addEventListener("click", () => void this.#enter(entry));
    }
    // Space then still waits, where on a focused button it would press that again.
    for (const button of [
      ...buttons,
      ...document.querySelectorAll("#start-fight, #undo, #enlarge"),
    ]) {
      button.addEventListener("mousedown", (event) => {
        if (this.#fight.hidden) return;
        event.preventDefault();
        this.#fight.focus({ preventScroll: true });
      });
    }
    const takeKey = (event: KeyboardEvent): void => {
      const { target, code } = event;
      const isOnField = target === this.#fight || this.#replay.isFieldOnly;
      const takers = `select, textarea, #transcript, dialog *${code === "Space" ? ", button, input" : ""}`;
      const isTaken = target instanceof Element && target.matches(takers);
      if (!isOnField || isTaken || event.ctrlKey || event.metaKey || event.altKey) return;
      // By their places, so that the four shooting keys lie together on any keyboard.
      const key = code.replace("Key", "");
      const button = buttons.find((it) => it.getAttribute("aria-keyshortcuts") === key);
      if (key !== "U" && (!button || this.#pads.disabled)) return;
      event.preventDefault();
      event.stopPropagation();
      if (event.repeat) return;
      if (button) button.click();
      else void this.#enter(UNDO);
    };
    addEventListener("keydown", (event) => this.#fight.hidden || takeKey(event), { capture: true });
  }

  async #enter(entry: Entry): Promise<void> {
    const transcript = byId("transcript", HTMLElement);
    transcript.ariaBusy = "true";
    try {
      await this.#session.enter(entry);
    } catch (error) {
      if (!(error instanceof Error)) throw error;
      const what = error instanceof Stopped ? t("stopped") : error.message;
      this.#answers.append(
        html("span", { class: "red" }, `  ${t("{what}; that entry is discarded", { what })}\n`),
      );
    }
    while (this.#answers.childNodes.length > MAX_NODES) this.#answers.firstChild?.remove();
    await this.#look().finally(() => (transcript.ariaBusy = null));
  }

  async #look(): Promise<void> {
    const { prompt, scene, canSteer, standing } = await this.#session.ask({ kind: "look" });
    byId("prompt-text", HTMLElement).textContent = prompt.trim();
    byId("standing", HTMLElement).textContent = standing.join("\n");
    byId("fight-help", HTMLElement).hidden = standing.length > 0;
    byId("watch", HTMLElement).hidden = !scene;
    if (!canSteer && this.#pads.contains(document.activeElement)) this.#fight.focus();
    // The buttons stay where they are after the duel, so that one more click hits nothing else.
    this.#pads.hidden = standing.length === 0;
    this.#canSteer = canSteer;
    this.#enablePads();
    await this.#replay.follow(scene ?? undefined);
    const transcript = byId("transcript", HTMLElement);
    transcript.scrollTop = transcript.scrollHeight;
    // On a phone, the field appears above the line and pushes it down.
    if (document.activeElement === this.#line.field)
      this.#line.field.scrollIntoView({ block: "nearest" });
  }
}
