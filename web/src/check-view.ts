// Check my answer: a judge's input, and perhaps a program's output.

import { EditorView, placeholder } from "@codemirror/view";

import { onClick } from "./controls";
import { chooseFiles, readFile } from "./disk";
import { basics, replaceText, showLine } from "./editor/setup";
import { notify } from "./notice";
import { byId } from "./player";
import type { Content } from "./protocol";
import type { ReplayChannel } from "./replay";
import { ResultPane } from "./result-pane";
import { tabStore } from "./storage";

/** The second battle's shot hits between two whole seconds, which this output has overlooked. */
const EXAMPLE = {
  input:
    "2 1\nAnt 0 0 90\nBee 0 40 0\n0 Ant SHOOT\n2 2\nCat 0 60 0\nDog 50 60 180\n0 Cat SHOOT\n0 Dog MOVE\n0 0\n",
  output: "Ant\nNO WINNER!\n",
};

class Field {
  readonly view: EditorView;
  /** Those of a file that is not edited yet. A judge minds line ends, which the editor hides. */
  #bytes: Uint8Array | undefined;

  constructor(name: "input" | "output", label: string) {
    let isKept = true;
    const keep = EditorView.updateListener.of(({ docChanged, state }) => {
      if (!docChanged) return;
      this.#bytes = undefined;
      const wasKept = isKept;
      isKept = tabStore.set(name, state.doc.toString());
      if (wasKept && !isKept) {
        tabStore.remove(name);
        notify(`This browser cannot keep that ${name} over a reload. Check still works.`);
      }
    });
    this.view = new EditorView({
      doc: tabStore.get(name),
      extensions: [basics(label), placeholder("Paste it here, or drop a file"), keep],
      parent: byId(`${name}-editor`, HTMLElement),
    });
    onClick(`open-${name}`, () => chooseFiles(false, ([file]) => file && this.open(file)));
  }

  get isEmpty(): boolean {
    return this.view.state.doc.length === 0;
  }

  /** A paste often lacks the last line end of its file. */
  get content(): Content {
    const text = this.view.state.doc.toString();
    return this.#bytes ?? (text.endsWith("\n") ? text : `${text}\n`);
  }

  async open(file: File): Promise<void> {
    const opened = await readFile(file);
    if (!opened) return;
    replaceText(this.view, opened.text);
    this.#bytes = opened.bytes;
  }
}

export class CheckView {
  readonly #input = new Field("input", "The judge's input");
  readonly #output = new Field("output", "Your program's output");
  readonly #results: ResultPane;

  constructor(replay: ReplayChannel) {
    replay.findLine = (file, line) =>
      file === "input" ? () => showLine(this.#input.view, line) : undefined;
    this.#results = new ResultPane({
      button: "check-button",
      name: "check",
      findLine: replay.findLine,
      showBattles: (battles) => replay.show(battles),
    });
    onClick("check-button", () => this.run());
    onClick("check-example", () => this.#showExample());
  }

  /** Or stops the check. */
  async run(): Promise<void> {
    if (this.#results.stopIfRunning()) return;
    if (this.#input.isEmpty) {
      notify("There is no input to check. Paste one, or press Try an example.");
      return;
    }
    const files = new Map(
      Object.entries({ input: this.#input.content, output: this.#output.content }),
    );
    const output = this.#output.isEmpty ? undefined : "output";
    await this.#results.run({ kind: "checkAnswer", input: "input", output }, files);
  }

  /** One file goes to the field that it is dropped on. Otherwise its name tells which it is. */
  async takeDrop(files: File[], target: EventTarget | null): Promise<void> {
    const field = files.length === 1 && target instanceof Element && target.closest(".judge-field");
    for (const file of files.slice(0, 2)) {
      const isOutput = field ? field.id === "output-field" : /\.(out|ans)$|^out/i.test(file.name);
      await (isOutput ? this.#output : this.#input).open(file);
    }
  }

  async #showExample(): Promise<void> {
    const fields = [this.#input, this.#output];
    const before = fields.map(({ view }) => [view, view.state.doc.toString()] as const);
    if (before.some(([, text]) => text && !Object.values(EXAMPLE).includes(text))) {
      const undo = (): void => before.forEach(([view, text]) => replaceText(view, text));
      notify("The example has replaced your texts.", ["Undo", undo]);
    }
    replaceText(this.#input.view, EXAMPLE.input);
    replaceText(this.#output.view, EXAMPLE.output);
    await this.run();
  }
}
