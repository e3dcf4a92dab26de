// Shows what rbc prints. Its text only ever becomes text nodes.

import { button } from "./controls";
import { baseName } from "./files";
import { html, type LineFinder, t } from "./player";
import type { Passage } from "./protocol";

export function nodesOf({ pieces, place }: Passage, findLine?: LineFinder): (Node | string)[] {
  const nodes = pieces.map(({ text, styles }) =>
    styles.length > 0 ? html("span", { class: styles.join(" ") }, text) : text,
  );
  if (!place) return nodes;
  const show = findLine?.(...place);
  const link = show
    ? [
        button(
          t("Go to line {line} of {file}", { line: place[1], file: baseName(place[0]) }),
          show,
          "to-line",
        ),
      ]
    : [];
  return [html("div", { class: "diagnostic" }, ...link, ...nodes)];
}
