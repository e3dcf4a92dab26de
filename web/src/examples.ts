// The examples that the build has put into the page.

import type { NamedText } from "./files";
import { readJson } from "./player";

export interface ExampleGroup {
  title: string;
  /** The first of an example's files is the one to show. */
  examples: { title: string; about: string; files: NamedText[] }[];
}

declare const BUNDLED_EXAMPLES: string;

export const EXAMPLES = readJson(BUNDLED_EXAMPLES) as ExampleGroup[];
export const WELCOME = EXAMPLES[0]?.examples[0]?.files ?? [];

/** The file of a bot that comes with rbc. */
export function builtInBot(name: string): NamedText[] | undefined {
  return EXAMPLES.flatMap(({ examples }) => examples).find(({ title }) => title === name)?.files;
}
