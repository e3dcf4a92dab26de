// Edit and run.

import { fillList, onClick } from "./controls";
import { Workbench } from "./editor/workbench";
import { FileMenu } from "./file-menu";
import { baseName, type Files } from "./files";
import { fragmentOfLink } from "./link";
import type { LineFinder } from "./output";
import { byId } from "./player";
import type { Diagnosis } from "./protocol";
import type { ReplayChannel } from "./replay";
import { ResultPane } from "./result-pane";
import { showView } from "./views";

export class EditView {
  readonly menu: FileMenu;
  readonly #workbench: Workbench;
  readonly #results: ResultPane;
  readonly #files: Files;
  /** For a bot the task to answer, or none for a league. For a task the answer. */
  readonly #partner = byId("partner", HTMLSelectElement);
  /** By file, the partner that the user has chosen. */
  readonly #chosen = new Map<string, string>();

  constructor(files: Files, replay: ReplayChannel) {
    this.#files = files;
    this.#workbench = new Workbench(files, (file, it) => this.#offerPartners(file, it));
    this.menu = new FileMenu(files, this.#workbench, () => [this.#partner.value].filter(Boolean));
    replay.findLine = this.findLine;
    this.#results = new ResultPane({
      button: "run",
      name: "run",
      findLine: this.findLine,
      showBattles: (battles) => replay.show(battles),
    });
    onClick("run", () => this.run());
    onClick("format", () => this.#workbench.rewrite("format"));
    onClick("fix-all", () => this.#workbench.rewrite("fixAll"));
    this.#partner.addEventListener("change", () => {
      this.#chosen.set(this.#workbench.file, this.#partner.value);
    });
    // A link to a page on someone else's disk leads nowhere, but its files can still be opened.
    const openPastedLink = (event: ClipboardEvent): void => {
      const fragment = fragmentOfLink(event.clipboardData?.getData("text/plain") ?? "");
      if (!fragment) return;
      event.preventDefault();
      event.stopPropagation();
      void this.menu.openLink(fragment);
    };
    byId("editor", HTMLElement).addEventListener("paste", openPastedLink, { capture: true });
  }

  readonly findLine: LineFinder = (name, line) => {
    // rbc names a file as the script does, which may be `./bot.rbc`.
    const path = name.split("/").reduce<string[]>((parts, part) => {
      return part === ".." ? parts.slice(0, -1) : part === "." ? parts : [...parts, part];
    }, []);
    if (!this.#files.all.has(path.join("/"))) return undefined;
    return () => {
      showView("edit");
      this.#workbench.showLine(path.join("/"), line);
    };
  };

  /** Or stops the run. */
  async run(): Promise<void> {
    if (this.#results.stopIfRunning()) return;
    const { file } = this.#workbench;
    const diagnosis = await this.#workbench.ask({ kind: "diagnose", file });
    this.#offerPartners(file, diagnosis);
    const partner = this.#partner.value || undefined;
    const isTask = diagnosis?.role === "task" && partner !== undefined;
    const request = isTask ? { file: partner, task: file } : { file, task: partner };
    await this.#results.run({ kind: "run", ...request }, this.#files.all);
  }

  #offerPartners(file: string, diagnosis?: Diagnosis): void {
    const { role, partners } = diagnosis ?? { role: "script", partners: [] };
    const choices = partners.map((name): [string, string] => [
      name,
      role === "bot" ? `as the answer to ${name}` : `with the answer ${name}`,
    ]);
    if (role === "bot") choices.unshift(["", "against rbc's bots"]);
    fillList(this.#partner, choices);
    const folder = file.slice(0, -baseName(file).length);
    const beside = folder && partners.find((name) => name === folder + baseName(name));
    const wanted = this.#chosen.get(file) ?? beside;
    this.#partner.selectedIndex = Math.max(
      choices.findIndex(([name]) => name === wanted),
      0,
    );
    this.#partner.hidden = choices.length === 0;
  }
}
