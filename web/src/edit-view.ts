// Edit and run.

import { fillList, onClick } from "./controls";
import { Workbench } from "./editor/workbench";
import { builtInBot } from "./examples";
import { FileMenu } from "./file-menu";
import { baseName, type Files, type Notes } from "./files";
import { fragmentOfLink } from "./link";
import { byId, type LineFinder, t } from "./player";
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
  /** The file that was last checked, its text, and what it runs as. */
  #checked: { file: string; text?: string; role: Diagnosis["role"] } | undefined;
  /** The file of the results on show, and all files as they were then. */
  #ran: { file: string; partner: string; texts: ReadonlyMap<string, string> } | undefined;

  constructor(files: Files, replay: ReplayChannel) {
    this.#files = files;
    this.#workbench = new Workbench(files, (file, diagnosis) => {
      this.#offerPartners(file, diagnosis);
      this.#markOldResults();
    });
    this.menu = new FileMenu(files, this.#workbench, () => this.#partnerNotes(this.#partner.value));
    const findLine: LineFinder = (name, line) => this.findLine(name, line, this.#ran?.texts);
    replay.findLine = findLine;
    this.#results = new ResultPane({
      button: "run",
      name: "run",
      findLine,
      replay,
    });
    onClick("run", () => this.run());
    onClick("format", () => this.#workbench.rewrite("format"));
    onClick("fix-all", () => this.#workbench.rewrite("fixAll"));
    this.#partner.addEventListener("change", () => {
      files.note(this.#workbench.file, this.#partnerNotes(this.#partner.value));
      this.#markOldResults();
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

  /** `line` counts in the `texts`, which may have been edited since. */
  readonly findLine = (
    name: string,
    line: number,
    texts = this.#files.all,
  ): ReturnType<LineFinder> => {
    // rbc names a file as the script does, which may be `./bot.rbc`.
    const parts = name.split("/").reduce<string[]>((parts, part) => {
      return part === ".." ? parts.slice(0, -1) : part === "." ? parts : [...parts, part];
    }, []);
    const path = parts.join("/");
    const builtIn = this.#files.all.has(path) ? undefined : builtInBot(name);
    if (!builtIn && !this.#files.all.has(path)) return undefined;
    return () => {
      const file = builtIn ? this.#files.add(builtIn) : path;
      showView("edit");
      this.#workbench.showLine(file, lineNow(line, texts.get(file), this.#files.all.get(file)));
    };
  };

  /** Or stops the run. */
  async run(): Promise<void> {
    if (this.#results.stopIfRunning()) return;
    const { file } = this.#workbench;
    if (this.#checked?.file !== file || this.#checked.text !== this.#files.all.get(file)) {
      this.#offerPartners(file, await this.#workbench.ask({ kind: "diagnose", file }));
    }
    const partner = this.#partner.value || undefined;
    const isTask = this.#checked?.role === "task" && partner !== undefined;
    const request = isTask ? { file: partner, task: file } : { file, task: partner };
    this.#ran = { file, partner: this.#partner.value, texts: new Map(this.#files.all) };
    this.#markOldResults();
    await this.#results.run({ kind: "run", ...request }, this.#ran.texts);
  }

  #markOldResults(): void {
    if (!this.#ran) return;
    const { file, partner, texts } = this.#ran;
    const isOld =
      file !== this.#workbench.file ||
      partner !== this.#partner.value ||
      [...texts].some(([name, text]) => text !== this.#files.all.get(name));
    byId("run-summary", HTMLElement).dataset.note = isOld
      ? t("an earlier run of {file}", { file })
      : "";
  }

  #partnerNotes(partner: string): Notes {
    return { partner, isPartnerAnswer: this.#checked?.role === "task" };
  }

  #offerPartners(file: string, diagnosis?: Diagnosis): void {
    const [role, partners] = [diagnosis?.role ?? "script", [...(diagnosis?.partners ?? [])]];
    const { partner, isPartnerAnswer = false } = this.#files.notesOn(file);
    const chosen = isPartnerAnswer === (role === "task") ? partner : undefined;
    // An answer that never says `$me` does not look like a bot, and is still meant for its task.
    if (role === "script" && chosen && this.#files.all.has(chosen)) partners.push(chosen);
    this.#checked = { file, text: this.#files.all.get(file), role };
    const choices = partners.map((name): [string, string] => [
      name,
      role !== "task"
        ? t("as the answer to {name}", { name })
        : t("with the answer {name}", { name }),
    ]);
    if (role === "bot") choices.unshift(["", t("against rbc's bots")]);
    else if (role === "script" && choices.length > 0) choices.unshift(["", t("by itself")]);
    fillList(this.#partner, choices);
    const folder = file.slice(0, -baseName(file).length);
    const beside = folder && partners.find((name) => name === folder + baseName(name));
    if (chosen === undefined && beside) this.#files.note(file, this.#partnerNotes(beside));
    const wanted = chosen ?? beside;
    this.#partner.selectedIndex = Math.max(
      choices.findIndex(([name]) => name === wanted),
      0,
    );
    this.#partner.hidden = choices.length === 0;
  }
}

/** The nearest line that now has the text which this one had. */
function lineNow(line: number, before = "", now = ""): number {
  const wanted = before.split("\n")[line - 1];
  const alike = now.split("\n").flatMap((text, index) => (text === wanted ? index + 1 : []));
  return alike.sort((one, other) => Math.abs(one - line) - Math.abs(other - line))[0] ?? line;
}
