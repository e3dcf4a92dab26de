// The examples that the build has put into the page.

import type { NamedText } from "./files";

export interface ExampleGroup {
  title: string;
  /** The first of an example's files is the one to show. */
  examples: { title: string; files: NamedText[] }[];
}

declare const BUNDLED_EXAMPLES: ExampleGroup[];

export const EXAMPLES = BUNDLED_EXAMPLES;
export const WELCOME = EXAMPLES[0]?.examples[0]?.files ?? [];
