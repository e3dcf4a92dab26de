// The list of errors and warnings under the editor, which needs no mouse to point with.

import type { Text } from "@codemirror/state";
import type { EditorView } from "@codemirror/view";

import { button } from "../controls";
import { byId, html } from "../player";
import type { Diagnostic } from "../protocol";
import { applyEdits, showLine } from "./setup";

/** Without `diagnostics`, the text is too long to be checked. */
export function showProblems(view: EditorView, text: Text, diagnostics?: Diagnostic[]): void {
  const rows = (diagnostics ?? []).map(({ range, isError, message, help, fix }) => {
    const line = range.start.line + 1;
    return html(
      "li",
      { class: isError ? "error" : "warning" },
      button(`Line ${line}`, () => showLine(view, line), "to-line"),
      html("p", {}, message, help ? " · " : "", html("span", { class: "dim" }, help ?? "")),
      ...(fix ? [button(fix.title, () => applyEdits(view, text, fix.edits), "fix")] : []),
    );
  });
  byId("problem-list", HTMLElement).replaceChildren(...rows);
  byId("problem-count", HTMLElement).textContent = diagnostics
    ? countOf(diagnostics)
    : "This text is too long to be coloured and checked as you type. Run still works.";
  const safeFixes = diagnostics?.filter(({ fix }) => fix?.isSafe).length ?? 0;
  byId("fix-all", HTMLElement).hidden = safeFixes < 2;
}

function countOf(diagnostics: Diagnostic[]): string {
  const errors = diagnostics.filter(({ isError }) => isError).length;
  const counts = Object.entries({ error: errors, warning: diagnostics.length - errors })
    .filter(([, count]) => count > 0)
    .map(([noun, count]) => `${count} ${noun}${count === 1 ? "" : "s"}`);
  return counts.join(", ") || "No errors or warnings";
}
