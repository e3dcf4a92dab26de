// The page has one player. Each view has a channel to it, which holds that view's battles.

import { decompressed, fromBase64 } from "./compression";
import { fillList, onClick } from "./controls";
import { byId, type LineFinder, readJson, type Scene, startPlayer } from "./player";
import type { Battle } from "./protocol";

const [section, picker] = [byId("replay", HTMLElement), byId("battle", HTMLSelectElement)];
const enlarge = byId("enlarge", HTMLElement);
let active: ReplayChannel | undefined;

const showScene = startPlayer({
  keysFrom: byId("player", HTMLElement),
  findLine: (file, line) => {
    const show = active?.findLine(file, line);
    if (!show) return undefined;
    return () => {
      enlarge.ariaPressed = "false";
      show();
    };
  },
});
onClick("enlarge", () => (enlarge.ariaPressed = String(enlarge.ariaPressed !== "true")));

addEventListener("keydown", ({ key }) => {
  if (key === "Escape" && !document.querySelector("dialog[open], :popover-open"))
    enlarge.ariaPressed = "false";
});

async function unpacked(scene: string): Promise<Scene> {
  return readJson(await (await decompressed(fromBase64(scene))).text()) as Scene;
}

export class ReplayChannel {
  findLine: LineFinder = () => undefined;
  isFieldOnly = false;
  #battles: Battle[] = [];
  #chosen = 0;
  /** Where a battle that grows has been shown up to. */
  #followed: { case: number; end: number } | undefined;

  activate(): void {
    // eslint-disable-next-line @typescript-eslint/no-this-alias -- the player's events need it
    active = this;
    picker.onchange = () => {
      this.#chosen = picker.selectedIndex;
      void this.#put("start");
    };
    this.showFieldOnly(this.isFieldOnly);
    void this.#put("end");
  }

  /** Plays one of them from its start. */
  show(battles: Battle[], chosen = 0): Promise<void> {
    [this.#battles, this.#chosen] = [battles, chosen];
    return this.#put("start");
  }

  /** Plays what a battle has gained since it was last shown. */
  async follow(scene?: string): Promise<void> {
    if (scene === this.#battles[0]?.scene) return;
    this.#battles = scene ? [{ label: "", scene }] : [];
    await this.#put("gain");
  }

  playAgain(): Promise<void> {
    return this.#put("start");
  }

  showFieldOnly(isFieldOnly: boolean): void {
    this.isFieldOnly = isFieldOnly;
    byId("player", HTMLElement).classList.toggle("field-only", isFieldOnly);
  }

  async #put(from: "start" | "gain" | "end"): Promise<void> {
    const battle = this.#battles[this.#chosen];
    const scene = battle && (await unpacked(battle.scene));
    if (active !== this || battle !== this.#battles[this.#chosen]) return;
    section.hidden = !scene;
    fillList(
      picker,
      this.#battles.map(({ label }) => [label, label]),
    );
    picker.selectedIndex = this.#chosen;
    picker.hidden = this.#battles.length < 2;
    const [player, before] = [showScene(scene), this.#followed];
    this.#followed = scene;
    if (!player || !scene) return;
    const gainsFrom = before?.case === scene.case ? before.end : scene.end;
    const time = { start: 0, gain: gainsFrom, end: scene.end }[from];
    const isStill = matchMedia("(prefers-reduced-motion: reduce)").matches;
    if (time < scene.end && !isStill) player.playFrom(time);
    else if (from !== "start") player.seek(scene.end);
  }
}
