// The editor, which shows one of the user's files at a time.

import { forceLinting } from "@codemirror/lint";
import { EditorState, type Extension, StateEffect } from "@codemirror/state";
import { EditorView, highlightActiveLineGutter } from "@codemirror/view";

import { fillList } from "../controls";
import { Engine } from "../engine";
import { WELCOME } from "../examples";
import type { Files, Viewer } from "../files";
import { notify } from "../notice";
import { byId, t } from "../player";
import type { Answers, Diagnosis, Request } from "../protocol";
import { browserStore, LONGEST_KEPT, tabStore } from "../storage";
import { language } from "./language";
import { showProblems } from "./problems";
import { applyEdits, basics, followText, showLine } from "./setup";

const SHOWN_KEY = "shown-file";

export class Workbench implements Viewer {
  readonly view = new EditorView({ parent: byId("editor", HTMLElement) });
  #file = "";
  /** The text as the files last had it. */
  #text = "";
  /** Each file keeps its cursor and its undo history. */
  readonly #states = new Map<string, EditorState>();
  readonly #engine = new Engine();
  readonly #list = byId("file", HTMLSelectElement);
  readonly #files: Files;
  readonly #onDiagnosis: (file: string, diagnosis: Diagnosis | undefined) => void;

  constructor(files: Files, onDiagnosis: (file: string, diagnosis?: Diagnosis) => void) {
    this.#files = files;
    this.#onDiagnosis = onDiagnosis;
    this.#list.addEventListener("change", () => this.open(this.#list.value));
    this.open(tabStore.get(SHOWN_KEY) ?? browserStore.get(SHOWN_KEY) ?? "");
    files.onChange(() => this.#followFiles());
    files.viewer = this;
  }

  get file(): string {
    return this.#file;
  }

  /** If there is no such file, it shows another. */
  open(name: string): void {
    if (this.#files.all.has(name) && name === this.#file) return;
    const file = this.#files.all.has(name)
      ? name
      : (this.#files.names[0] ?? this.#files.add(WELCOME));
    this.#states.set(this.#file, this.view.state);
    this.#file = file;
    this.#text = this.#files.all.get(file) ?? "";
    const earlier = this.#states.get(file);
    this.view.setState(
      earlier?.doc.toString() === this.#text
        ? earlier
        : EditorState.create({ doc: this.#text, extensions: this.#extensions(file) }),
    );
    showProblems(this.view, this.view.state.doc, []);
    forceLinting(this.view);
    for (const store of [tabStore, browserStore]) store.set(SHOWN_KEY, file);
    this.#followFiles();
  }

  followRenaming(name: string): void {
    const { scrollTop } = this.view.scrollDOM;
    const effects = StateEffect.reconfigure.of(this.#extensions(name));
    this.#states.set(name, this.view.state.update({ effects }).state);
    this.open(name);
    this.view.scrollDOM.scrollTop = scrollTop;
  }

  showLine(file: string, line: number): void {
    this.open(file);
    showLine(this.view, line);
  }

  /** About the file on show. It gives nothing if that is too long. */
  async ask<R extends Request>(request: R): Promise<Answers[R["kind"]] | undefined> {
    if (this.view.state.doc.length > LONGEST_KEPT) return undefined;
    return this.#engine.ask(request, this.#files.all);
  }

  /** It has no limit on the length. */
  async rewrite(kind: "format" | "fixAll"): Promise<void> {
    const [text, file] = [this.view.state.doc, this.#file];
    const answer = await this.#engine.ask({ kind, file }, this.#files.all);
    if ("reason" in answer)
      notify(t("{file} was not changed: {reason}", { file, reason: answer.reason }));
    else applyEdits(this.view, text, answer.edits);
  }

  #extensions(file: string): Extension {
    const support = language({
      file,
      ask: (request) => this.ask(request),
      onDiagnosis: (diagnosis, text) => {
        if (text !== this.view.state.doc) return;
        showProblems(this.view, text, diagnosis?.diagnostics);
        this.#onDiagnosis(file, diagnosis);
      },
    });
    const keep = EditorView.updateListener.of(({ docChanged, state }) => {
      if (docChanged && state.doc.toString() !== this.#text) {
        this.#files.set(file, (this.#text = state.doc.toString()));
      }
    });
    return [support, basics(t("The text of {file}", { file })), highlightActiveLineGutter(), keep];
  }

  /** Another tab or the prompt may have changed them. */
  #followFiles(): void {
    const text = this.#files.all.get(this.#file);
    if (text === undefined) {
      this.open("");
      return;
    }
    if (text !== this.#text) followText(this.view, (this.#text = text));
    fillList(
      this.#list,
      this.#files.names.map((name) => [name, name]),
    );
    this.#list.value = this.#file;
  }
}
