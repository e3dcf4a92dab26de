// Check my answer: a judge's input, and perhaps a program's output.

import { EditorView, placeholder } from "@codemirror/view";

import { onClick } from "./controls";
import { chooseFiles, editable, readFile } from "./disk";
import { basics, replaceText, showLine } from "./editor/setup";
import { notify } from "./notice";
import { byId, t } from "./player";
import type { ReplayChannel } from "./replay";
import { ResultPane } from "./result-pane";
import { tabStore } from "./storage";

/** The second battle's shot hits between two whole seconds, which this output has overlooked. */
const EXAMPLE = {
  input:
    "2 1\nAnt 0 0 90\nBee 0 40 0\n0 Ant SHOOT\n2 2\nCat 0 60 0\nDog 50 60 180\n0 Cat SHOOT\n0 Dog MOVE\n0 0\n",
  output: "Ant\nNO WINNER!\n",
};

function isOutputBeside(file: File, other?: File): boolean {
  const leaning = ({ name }: File): number =>
    Number(/\.(out|ans)$|^out|output|answer|输出|答案/i.test(name)) -
    Number(/\.in$|^in|input|输入/i.test(name));
  if (!other) return leaning(file) > 0;
  // An input is longer than its output.
  return (leaning(file) - leaning(other) || other.size - file.size) > 0;
}

class Field {
  readonly view: EditorView;
  readonly #name: string;
  #content: string;
  #isKept = true;

  constructor(name: "input" | "output", label: string, onChange: () => void) {
    this.#name = name;
    this.#content = tabStore.get(name) ?? "";
    const follow = EditorView.updateListener.of(({ docChanged, state }) => {
      if (!docChanged) return;
      onChange();
      const text = state.doc.toString();
      // A paste often lacks the last line end of its file.
      this.#keep(text === "" || text.endsWith("\n") ? text : `${text}\n`);
    });
    this.view = new EditorView({
      doc: editable(this.#content),
      extensions: [basics(label), placeholder(t("Paste it here, or drop a file")), follow],
      parent: byId(`${name}-editor`, HTMLElement),
    });
    onClick(`open-${name}`, () => chooseFiles(false, ([file]) => file && this.open(file)));
  }

  /** Until a file is edited, it has its own line ends and mark, which a judge minds. */
  get content(): string {
    return this.#content;
  }

  set content(text: string) {
    replaceText(this.view, editable(text));
    this.#keep(text);
  }

  async open(file: File): Promise<void> {
    const read = await readFile(file);
    // An empty file is an output too, which an empty field is not.
    if (read) this.content = read.text || "\n";
  }

  #keep(content: string): void {
    const wasKept = this.#isKept;
    this.#content = content;
    this.#isKept = tabStore.set(this.#name, content);
    if (this.#isKept) return;
    tabStore.remove(this.#name);
    if (wasKept) {
      notify(t("This browser cannot keep that text after a reload. Check still works."));
    }
  }
}

export class CheckView {
  readonly #input = new Field("input", t("The judge's input"), () => this.#dropResults());
  readonly #output = new Field("output", t("Your program's output"), () => this.#dropResults());
  readonly #results: ResultPane;

  constructor(replay: ReplayChannel) {
    replay.findLine = (file, line) =>
      file === "input" ? () => showLine(this.#input.view, line) : undefined;
    this.#results = new ResultPane({
      button: "check-button",
      name: "check",
      findLine: replay.findLine,
      replay,
    });
    onClick("check-button", () => this.run());
    onClick("check-example", () => this.#showExample());
  }

  /** Or stops the check. */
  async run(): Promise<void> {
    if (this.#results.stopIfRunning()) return;
    if (!this.#input.content) {
      notify(t("There is no input to check. Paste one, or press Try an example."));
      return;
    }
    const files = new Map(
      Object.entries({ input: this.#input.content, output: this.#output.content }),
    );
    const output = this.#output.content ? "output" : undefined;
    await this.#results.run({ kind: "checkAnswer", input: "input", output }, files);
  }

  /** One file goes to the field that it is dropped on. Otherwise the names tell which is which, or the sizes. */
  async takeDrop([first, second]: File[], target: EventTarget | null): Promise<void> {
    if (!first) return;
    const field = !second && target instanceof Element && target.closest(".judge-field");
    const isOutput = field ? field.id === "output-field" : isOutputBeside(first, second);
    await (isOutput ? this.#output : this.#input).open(first);
    if (second) await (isOutput ? this.#input : this.#output).open(second);
  }

  #dropResults(): void {
    this.#results.clear(t("The text has changed. Press Check again."));
  }

  async #showExample(): Promise<void> {
    const before = { input: this.#input.content, output: this.#output.content };
    const put = ({ input, output }: typeof EXAMPLE): void => {
      [this.#input.content, this.#output.content] = [input, output];
    };
    if (Object.values(before).some((text) => text && !Object.values(EXAMPLE).includes(text))) {
      notify(t("The example has replaced your texts."), [t("Undo"), () => put(before)]);
    }
    put(EXAMPLE);
    await this.run();
  }
}
