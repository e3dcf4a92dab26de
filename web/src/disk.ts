// Files from and to the user's disk.

import { Engine } from "./engine";
import { baseName } from "./files";
import { ask, notify } from "./notice";
import { byId, html, t } from "./player";

/** More than rbc takes, so that it can tell why it refuses the file. */
const MAX_READ = 65 << 20;

/** The text without a byte-order mark, and with the line ends that an editor has. */
export function editable(text: string): string {
  return text.replace(/^\ufeff/, "").replace(/\r\n?/g, "\n");
}

export function chooseFiles(multiple: boolean, take: (files: File[]) => unknown): void {
  const chooser = Object.assign(byId("file-chooser", HTMLInputElement), { multiple, value: "" });
  chooser.onchange = () => void take([...(chooser.files ?? [])]);
  chooser.click();
}

/** Takes files that are dropped anywhere, which the browser would show in place of the page. */
export function onDrop(take: (files: File[], target: EventTarget | null) => unknown): void {
  const intercept = (event: DragEvent): void => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    event.stopPropagation();
    if (event.type === "drop") void take([...event.dataTransfer.files], event.target);
  };
  addEventListener("dragover", intercept, { capture: true });
  addEventListener("drop", intercept, { capture: true });
}

/** Asks for the encoding if need be. If there is no text, the user has been told why. */
export async function readFile(file: File): Promise<string | undefined> {
  const buffer = await file
    .slice(0, MAX_READ)
    .arrayBuffer()
    .catch(() => undefined);
  if (!buffer) {
    notify(t("{file} cannot be read. It may be a folder.", { file: file.name }));
    return undefined;
  }
  const [bytes, engine] = [new Uint8Array(buffer), new Engine()];
  const decode = async (encoding?: string): Promise<string | undefined> => {
    const request = { kind: "decode", file: "opened", encoding } as const;
    const answer = await engine.ask(request, new Map([[request.file, bytes]]));
    if ("text" in answer) return answer.text;
    const { reason, readings } = answer;
    if (encoding || readings.length === 0) {
      notify(t("{file} was not opened: {reason}.", { file: file.name, reason }));
      return undefined;
    }
    const choice = await ask(
      t("How is {file} encoded?", { file: file.name }),
      [html("p", {}, t("In this file, {reason}. Choose the text that looks right:", { reason }))],
      readings.map((it) => `${it.sample} (${it.language}, ${it.encoding})`),
    );
    return choice === undefined ? undefined : decode(readings[choice]?.encoding);
  };
  return decode().finally(() => engine.stop());
}

export function download(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  html("a", { href, download: baseName(name) }).click();
  // The browser reads it some time after the click.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
