// Reads rbc's catalogue of translations for the build of the playground.

import { readFileSync } from "node:fs";

import { po } from "gettext-parser";

/** The Chinese for the sentences that the files in this folder of the project use. */
export function translationsFor(folder: string): Record<string, string> {
  const path = new URL("../src/language/zh_CN.po", import.meta.url);
  const entries = Object.values(po.parse(readFileSync(path)).translations[""] ?? {});
  const used = entries.filter(({ comments }) => comments?.reference?.includes(folder));
  return Object.fromEntries(used.map(({ msgid, msgstr }) => [msgid, msgstr[0] ?? msgid]));
}
