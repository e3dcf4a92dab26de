// The menus of the editor: files and examples.

import { button, connectMenu, onClick } from "./controls";
import { chooseFiles, editable, readFile, saveFile } from "./disk";
import type { Workbench } from "./editor/workbench";
import { EXAMPLES } from "./examples";
import { type Files, isFileName, type NewFile, type Notes } from "./files";
import { filesIn, share } from "./link";
import { ask, notify, textField } from "./notice";
import { byId, html, t } from "./player";

export class FileMenu {
  readonly #files: Files;
  readonly #workbench: Workbench;

  /** `runsWith` names the file that runs with the one on show. */
  constructor(files: Files, workbench: Workbench, runsWith: () => Notes) {
    this.#files = files;
    this.#workbench = workbench;
    connectMenu("file-menu", "file-button");
    onClick("new", () => this.#create());
    onClick("open", () => chooseFiles(true, (chosen) => this.openFromDisk(chosen)));
    onClick("save", () => this.save());
    onClick("share", () => this.#share(workbench.file, runsWith()));
    onClick("rename", () => this.#rename());
    onClick("delete", () => this.#delete());

    connectMenu("examples", "examples-button");
    for (const { title, examples } of EXAMPLES) {
      const rows = examples.flatMap((it) => [
        button(it.title, () => this.#add(it.files)),
        html("p", {}, t(it.about)),
      ]);
      byId("examples", HTMLElement).append(html("h2", {}, t(title)), html("div", {}, ...rows));
    }
  }

  async openFromDisk(chosen: File[]): Promise<void> {
    const files: NewFile[] = [];
    for (const file of chosen) {
      const [name, read] = [isFileName(file.name) ? file.name : "opened.rbc", await readFile(file)];
      if (read) files.push([name, editable(read.text), { disk: read.format }]);
    }
    // Files that come together may name each other, so they are added together.
    const together = files.filter((file) => file === files.find(([name]) => name === file[0]));
    if (together.length > 0) this.#add(together);
    for (const namesake of files.filter((file) => !together.includes(file))) this.#add([namesake]);
  }

  async openLink(fragment: string): Promise<void> {
    const shared = await filesIn(fragment);
    if (shared) this.#add(shared);
  }

  save(): Promise<void> {
    const [name, text, notes] = this.#shown();
    return saveFile(name, text, notes?.disk);
  }

  #shown(): NewFile {
    const { file } = this.#workbench;
    return [file, this.#files.all.get(file) ?? "", this.#files.notesOn(file)];
  }

  #add(files: NewFile[]): void {
    const [wanted, name] = [files[0]?.[0] ?? "", this.#files.add(files)];
    if (name !== wanted)
      notify(
        t("This file is opened as {name}. Your own file with its old name is kept.", { name }),
      );
    this.#workbench.open(name);
    this.#workbench.view.focus();
  }

  async #create(): Promise<void> {
    const name = await this.#askName(t("New file"), "mine.rbc", t("Create"));
    if (name) this.#add([[name, ""]]);
  }

  async #rename(): Promise<void> {
    const { file } = this.#workbench;
    const name = await this.#askName(t("Rename"), file, t("Rename"), file);
    if (name && name !== file) this.#files.rename(file, name);
  }

  /** With its partner, and the files that they need. */
  async #share(shown: string, runsWith: Notes): Promise<void> {
    const shared = new Set([shown, runsWith.partner || shown]);
    for (const file of shared) {
      for (const it of (await this.#workbench.ask({ kind: "needs", file })) ?? []) shared.add(it);
    }
    const notes = (name: string): [Notes?] =>
      name === shown && runsWith.partner ? [runsWith] : [];
    await share([...shared].map((name) => [name, this.#files.all.get(name) ?? "", ...notes(name)]));
  }

  #delete(): void {
    const file = this.#shown();
    this.#files.remove(file[0]);
    notify(t("{file} was deleted.", { file: file[0] }), [t("Undo"), () => this.#add([file])]);
  }

  /** Gives a name that no file has, apart from `own`. */
  async #askName(
    title: string,
    first: string,
    verb: string,
    own?: string,
  ): Promise<string | undefined> {
    const field = textField(t("File name"), first);
    for (let objection = ""; ;) {
      const content = [field, html("p", { class: "red", role: "alert" }, objection)];
      if ((await ask(title, content, [verb])) === undefined) return undefined;
      const name = field.value.trim().replace(/^[^.]+$/, "$&.rbc");
      if (!isFileName(name)) objection = t("That is not a valid file name. Try one like mine.rbc.");
      else if (name !== own && this.#files.all.has(name))
        objection = t("There is already a file named {name}.", { name });
      else return name;
    }
  }
}
