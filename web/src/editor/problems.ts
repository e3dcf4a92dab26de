// The list of errors and warnings under the editor, which needs no mouse to point with.

import type { Text } from "@codemirror/state";
import type { EditorView } from "@codemirror/view";

import { button } from "../controls";
import { byId, html, t } from "../player";
import type { Diagnostic } from "../protocol";
import { applyEdits, showLine } from "./setup";

/** Without `diagnostics`, the text is too long to be checked. */
export function showProblems(view: EditorView, text: Text, diagnostics?: Diagnostic[]): void {
  const rows = (diagnostics ?? []).map(({ range, isError, message, help, fix }) => {
    const line = range.start.line + 1;
    return html(
      "li",
      { class: isError ? "error" : "warning" },
      button(t("Line {line}", { line }), () => showLine(view, line), "to-line"),
      html("p", {}, message, help ? " · " : "", html("span", { class: "dim" }, help ?? "")),
      ...(fix ? [button(fix.title, () => applyEdits(view, text, fix.edits), "fix")] : []),
    );
  });
  byId("problem-list", HTMLElement).replaceChildren(...rows);
  byId("problem-count", HTMLElement).textContent = diagnostics
    ? countOf(diagnostics)
    : t("This text is too long to be coloured and checked as you type. Run still works.");
  const safeFixes = diagnostics?.filter(({ fix }) => fix?.isSafe).length ?? 0;
  byId("fix-all", HTMLElement).hidden = safeFixes < 2;
}

function countOf(diagnostics: Diagnostic[]): string {
  const errors = diagnostics.filter(({ isError }) => isError).length;
  const warnings = diagnostics.length - errors;
  const counts = [
    errors > 0 && (errors === 1 ? t("1 error") : t("{count} errors", { count: errors })),
    warnings > 0 && (warnings === 1 ? t("1 warning") : t("{count} warnings", { count: warnings })),
  ].filter(Boolean);
  return counts.join(", ") || t("No errors or warnings");
}
