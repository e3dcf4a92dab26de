// Files in the fragment of a link, which no server sees.

import { compressed, decompressed, fromBase64, toBase64 } from "./compression";
import { isFileName, type NewFile } from "./files";
import { ask, notify, textField } from "./notice";
import { html, t } from "./player";

/** Every later release must read what follows it: a JSON list of `NewFile`s, compressed. */
const MARK = "#files1=";
/** Browsers refuse addresses that are much longer. */
const LONGEST_FRAGMENT = 500_000;
const MAX_BYTES = 4_000_000;
const MAX_FILES = 100;
/** In characters, with the page's own address. A longer text is taken for a script that mentions a link. */
const AROUND_LINK = 500;

export function holdsFiles(fragment: string): boolean {
  return fragment.startsWith("#files");
}

/** If there are none, the user has been told why. */
export async function filesIn(fragment: string): Promise<NewFile[] | undefined> {
  const isFile = (it: unknown): it is NewFile =>
    Array.isArray(it) &&
    typeof it[0] === "string" &&
    isFileName(it[0]) &&
    typeof it[1] === "string";
  const unpack = async (): Promise<unknown> =>
    JSON.parse(
      await (await decompressed(fromBase64(fragment.slice(MARK.length)), MAX_BYTES)).text(),
    );
  const files = fragment.startsWith(MARK) ? await unpack().catch(() => undefined) : undefined;
  if (
    Array.isArray(files) &&
    files.length > 0 &&
    files.length <= MAX_FILES &&
    files.every(isFile) &&
    new Set(files.map(([name]) => name)).size === files.length
  ) {
    // Of the notes, a link may only say what a file runs with.
    return files.map(([name, text, notes]) =>
      typeof notes?.partner === "string"
        ? [name, text, { partner: notes.partner, isPartnerAnswer: notes.isPartnerAnswer === true }]
        : [name, text],
    );
  }
  notify(t("This link is damaged or incomplete. Ask for it again. Your own files are unchanged."));
  return undefined;
}

/** Shows a link that holds these files. */
export async function share(files: NewFile[]): Promise<void> {
  const json = JSON.stringify(files);
  const fits = files.length <= MAX_FILES && new Blob([json]).size <= MAX_BYTES;
  const fragment = fits ? MARK + toBase64(await compressed(json)) : undefined;
  if (!fragment || fragment.length > LONGEST_FRAGMENT) {
    notify(t("That is too long for a link. Use File, Save to disk, and send the file."));
    return;
  }
  const field = textField(t("Link"), new URL(fragment, location.href).href);
  field.readOnly = true;
  const notes = [
    t("The link itself contains {files}. Nothing is uploaded.", {
      files: files.map(([name]) => name).join(", "),
    }),
  ];
  if (location.protocol === "file:") {
    notes.push(
      t("It starts with this page's path on your disk. Others can paste it into their editor."),
    );
  }
  const content = [...notes.map((note) => html("p", {}, note)), field];
  if ((await ask(t("Share as a link"), content, [t("Copy")], t("Close"))) === undefined) return;
  // A page from a host without HTTPS has no clipboard.
  const copy = async (): Promise<void> => navigator.clipboard.writeText(field.value);
  await copy().catch(() =>
    notify(t("The browser does not let this page copy. Select the link, and copy it.")),
  );
}

/** The fragment, if the text is a link that holds files, with at most a few words around it. */
export function fragmentOfLink(text: string): string | undefined {
  if (text.length > 2 * LONGEST_FRAGMENT) return undefined;
  // After another `#` on its line, the link is in a comment of a script.
  const fragment = /^[^#\n]*(#files\d+=[\w-]*)/m.exec(text)?.[1];
  return fragment && text.length - fragment.length <= AROUND_LINK ? fragment : undefined;
}
