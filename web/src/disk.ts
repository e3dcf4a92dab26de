// Files from and to the user's disk.

import { fromBase64 } from "./compression";
import { Engine } from "./engine";
import { baseName, type DiskFormat } from "./files";
import { ask, notify } from "./notice";
import { byId, html, t } from "./player";

/** More than rbc takes, so that it can tell why it refuses the file. */
const MAX_READ = 65 << 20;

export interface DiskText {
  /** With its byte-order mark and its own line ends. */
  text: string;
  format: DiskFormat;
}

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
export async function readFile(file: File): Promise<DiskText | undefined> {
  const buffer = await file
    .slice(0, MAX_READ)
    .arrayBuffer()
    .catch(() => undefined);
  if (!buffer) {
    notify(t("{file} cannot be read. It may be a folder.", { file: file.name }));
    return undefined;
  }
  const [bytes, engine] = [new Uint8Array(buffer), new Engine()];
  const decode = async (encoding?: string): Promise<DiskText | undefined> => {
    const request = { kind: "decode", file: "opened", encoding } as const;
    const answer = await engine.ask(request, new Map([[request.file, bytes]]));
    if ("text" in answer) {
      const { text } = answer;
      const lineEnd = /\r\n?|\n/.exec(text)?.[0] ?? "\n";
      return {
        text,
        format: { encoding: answer.encoding, hasMark: text.startsWith("\ufeff"), lineEnd },
      };
    }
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

/** Saves the editor's text in the form in which the file was opened. */
export async function saveFile(name: string, edited: string, format?: DiskFormat): Promise<void> {
  if (!format) {
    download(name, edited);
    return;
  }
  const { encoding, hasMark, lineEnd } = format;
  const [text, engine] = [
    (hasMark ? "\ufeff" : "") + edited.replaceAll("\n", lineEnd),
    new Engine(),
  ];
  const request = { kind: "encode", file: "saved", encoding } as const;
  const encoded = await engine
    .ask(request, new Map([[request.file, text]]))
    .finally(() => engine.stop());
  if (encoded === null) {
    notify(
      t("{name} is saved as UTF-8, because it has a character that {encoding} lacks.", {
        name,
        encoding,
      }),
    );
  }
  download(name, encoded === null ? text : fromBase64(encoded));
}

export function download(name: string, content: BlobPart): void {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  html("a", { href, download: baseName(name) }).click();
  // The browser reads it some time after the click.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
