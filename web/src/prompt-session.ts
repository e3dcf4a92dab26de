// The prompt's entries. Stop and a reload end its worker, so a new one plays them again.

import { download } from "./disk";
import { Engine } from "./engine";
import { type Files, isFileName, type NamedText } from "./files";
import { notify } from "./notice";
import { t } from "./player";
import type { Answers, Entry, Passage, Request } from "./protocol";
import { tabStore } from "./storage";

const KEY = "prompt";

/** With the files that it has read, as they were then. */
type PastEntry = [Entry, NamedText[]];

export class PromptSession {
  readonly #engine = new Engine();
  readonly #files: Files;
  readonly #print: (passage: Passage) => void;
  readonly #entries = JSON.parse(tabStore.get(KEY) ?? "[]") as PastEntry[];
  /** How many of the entries the worker has played, and how many are on the screen. */
  #played = 0;
  #shown = 0;
  #isKept = true;
  /** Each request waits for the one before. */
  #latest: Promise<unknown> = Promise.resolve();

  constructor(files: Files, print: (passage: Passage) => void) {
    this.#files = files;
    this.#print = print;
  }

  get isBusy(): boolean {
    return this.#engine.isBusy;
  }

  /** What was typed before the page was loaded. */
  get typed(): string[] {
    return this.#entries.flatMap(([entry]) => (entry.kind === "enter" ? entry.text : []));
  }

  /** It must change nothing. */
  ask<R extends Request>(request: R): Promise<Answers[R["kind"]]> {
    return this.#inTurn(() => this.#engine.ask(request, this.#files.all));
  }

  enter(entry: Entry): Promise<void> {
    return this.#inTurn(async () => {
      const files = new Map(this.#files.all);
      const { read, written } = await this.#engine.ask(entry, files, this.#print);
      const used = [...files].filter(([name]) => read.includes(name));
      this.#played = this.#shown = this.#entries.push([entry, used]);
      this.#keep();
      for (const { name, text, isPage } of written) {
        if (!isPage) this.#engine.noteFile(name, text);
        if (isPage || !isFileName(name)) download(name, text);
        else this.#files.set(name, text);
      }
    });
  }

  /** The running entry is lost, and those before it stay. They have ended once, so they will again. */
  stop(): void {
    if (this.#played < this.#entries.length) notify(t("The earlier entries are being run again."));
    else this.#engine.stop();
  }

  #keep(): void {
    if (!this.#isKept) return;
    this.#isKept = tabStore.set(KEY, JSON.stringify(this.#entries));
    if (!this.#isKept)
      notify(t("A reload would lose the latest entries. `:save FILE` keeps them."));
  }

  #inTurn<T>(request: () => Promise<T>): Promise<T> {
    const answer = this.#latest.then(() => this.#catchUp()).then(request);
    this.#latest = answer.catch(() => (this.#played = 0));
    return answer;
  }

  async #catchUp(): Promise<void> {
    for (const [entry, files] of this.#entries.slice(this.#played)) {
      const print = this.#played < this.#shown ? undefined : this.#print;
      const { written } = await this.#engine.ask(entry, new Map(files), print);
      for (const { name, text } of written) this.#engine.noteFile(name, text);
      this.#played += 1;
      this.#shown = Math.max(this.#shown, this.#played);
    }
  }
}
