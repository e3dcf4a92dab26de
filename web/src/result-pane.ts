// Runs a request that can be stopped, and shows its output, its summary and its battles.

import { Engine, Stopped } from "./engine";
import { nodesOf } from "./output";
import { byId, html, type LineFinder, t } from "./player";
import type { Content, Request, RunResult } from "./protocol";
import type { ReplayChannel } from "./replay";

/** In milliseconds. Until then the button stays as it is, so that a double click stops nothing. */
const STOP_DELAY = 300;

class Superseded extends Error {}

export interface ResultParts {
  /** The ids of the button and, less `-summary` and `-output`, of the parts. */
  button: string;
  name: string;
  findLine: LineFinder;
  replay: ReplayChannel;
}

export class ResultPane {
  readonly #engine = new Engine();
  readonly #parts: ResultParts;
  readonly #button: HTMLElement;
  readonly #label: string;

  constructor(parts: ResultParts) {
    this.#parts = parts;
    this.#button = byId(parts.button, HTMLElement);
    this.#label = this.#button.textContent;
  }

  /** Stops the run if the button offers that, and tells whether one was under way. */
  stopIfRunning(): boolean {
    const isRunning = this.#engine.isBusy;
    if (this.#button.textContent !== this.#label) this.#engine.stop();
    return isRunning;
  }

  /** Drops the results, and any run that is under way. `reason` takes their place. */
  clear(reason: string): void {
    const { name, replay } = this.#parts;
    const summary = byId(`${name}-summary`, HTMLElement).textContent;
    if (!summary || summary === reason) return;
    this.#engine.stop(new Superseded());
    this.#sumUp(reason, "");
    byId(`${name}-output`, HTMLElement).replaceChildren();
    void replay.show([]);
  }

  async run(
    request: Extract<Request, { kind: "run" | "checkAnswer" }>,
    files: ReadonlyMap<string, Content>,
  ): Promise<void> {
    if (this.#engine.isBusy) return;
    const { name, findLine, replay } = this.#parts;
    const output = byId(`${name}-output`, HTMLElement);
    output.replaceChildren();
    this.#sumUp(t("Running…"), "running");
    const offerStop = setTimeout(() => (this.#button.textContent = t("Stop")), STOP_DELAY);
    let result: RunResult | undefined;
    try {
      result = await this.#engine.ask(request, files, (passage) => {
        output.append(...nodesOf(passage, findLine));
      });
      if (result.points.length > 0) output.prepend(listOf(result.points));
      this.#sumUp(result.summary, result.isFine ? "fine" : "wrong");
    } catch (error) {
      if (!(error instanceof Error)) throw error;
      if (error instanceof Superseded) return;
      this.#sumUp(error instanceof Stopped ? t("Stopped") : error.message, "wrong");
    } finally {
      clearTimeout(offerStop);
      this.#button.textContent = this.#label;
      this.#engine.stop();
    }
    await replay.show(result?.battles ?? [], result?.firstShown);
    // The error that has ended a script comes after all that it printed.
    if (request.kind === "run") output.querySelector(".points, .diagnostic")?.scrollIntoView();
    byId(`${name}-summary`, HTMLElement).scrollIntoView({ block: "start" });
  }

  #sumUp(text: string, state: string): void {
    const summary = byId(`${this.#parts.name}-summary`, HTMLElement);
    summary.textContent = text;
    summary.dataset.state = state;
  }
}

function listOf(points: RunResult["points"]): HTMLElement {
  const items = points.map(({ isFine, name, detail }) => {
    const [colour, label, mark] = isFine ? ["green", "good", "✓"] : ["red", "bad", "✗"];
    const sign = html("span", { class: colour, role: "img", "aria-label": label }, mark);
    return html(
      "li",
      {},
      sign,
      html("p", {}, name, html("span", { class: "dim" }, detail && `: ${detail}`)),
    );
  });
  return html("ul", { class: "points" }, ...items);
}
