// Connects the editor to rbc: diagnostics with their fixes, colours, hints, completion and help.

import {
  acceptCompletion,
  autocompletion,
  closeBrackets,
  closeBracketsKeymap,
  type CompletionContext,
  type CompletionResult,
  moveCompletionSelection,
  selectedCompletion,
} from "@codemirror/autocomplete";
import { type IndentContext, indentOnInput, indentService } from "@codemirror/language";
import { type Diagnostic, linter, lintKeymap } from "@codemirror/lint";
import { EditorState, type Extension, type Text } from "@codemirror/state";
import { type EditorView, hoverTooltip, keymap, type Tooltip } from "@codemirror/view";

import { html } from "../player";
import type { Answers, Diagnosis, Request } from "../protocol";
import { decorations } from "./decorations";
import { applyEdits, extentOf, positionAt } from "./setup";

/** In milliseconds. A line that is half typed is no mistake yet. */
const TYPING_PAUSE = 500;

export interface LanguageHost {
  file: string;
  /** It gives nothing if the file is too long to be checked while typing. */
  ask: <R extends Request>(request: R) => Promise<Answers[R["kind"]] | undefined>;
  onDiagnosis: (diagnosis: Diagnosis | undefined, text: Text) => void;
}

export function language(host: LanguageHost): Extension {
  const { file, ask } = host;
  const languageData = {
    commentTokens: { line: "#" },
    // Not `{`: someone who then types the block to its end would get a second `}`.
    closeBrackets: { brackets: ["(", "[", '"'] },
    indentOnInput: /^\s*\}$/,
  };
  return [
    EditorState.languageData.of(() => [languageData]),
    decorations((first, last) => ask({ kind: "decorate", file, first, last })),
    linter((view) => diagnose(host, view), { delay: TYPING_PAUSE }),
    // With nothing selected, Enter after a whole word still starts a new line.
    autocompletion({ override: [(at) => complete(host, at)], selectOnOpen: false, icons: false }),
    hoverTooltip((view, offset) => explain(host, view.state.doc, offset), { hideOnChange: true }),
    closeBrackets(),
    indentService.of(indentation),
    indentOnInput(),
    keymap.of([{ key: "Tab", run: acceptFirst }, ...closeBracketsKeymap, ...lintKeymap]),
  ];
}

/** That of the line above, with a step in after `{` and a step out before `}`. */
function indentation(context: IndentContext, start: number): number {
  const above = context.lineAt(context.simulatedBreak ?? Math.max(start - 1, 0), -1);
  const opens = above.text.trimEnd().endsWith("{");
  const closes = context.textAfterPos(start).trimStart().startsWith("}");
  const steps = Number(opens) - Number(closes);
  return Math.max(context.lineIndent(above.from, -1) + steps * context.unit, 0);
}

async function diagnose(host: LanguageHost, view: EditorView): Promise<Diagnostic[]> {
  const text = view.state.doc;
  const diagnosis = await host.ask({ kind: "diagnose", file: host.file });
  host.onDiagnosis(diagnosis, text);
  return (diagnosis?.diagnostics ?? []).map(({ range, isError, message, help, code, fix }) => ({
    ...extentOf(text, range),
    severity: isError ? "error" : "warning",
    message: help ? `${message}\n${help}` : message,
    source: code,
    actions: fix ? [{ name: fix.title, apply: () => applyEdits(view, text, fix.edits) }] : [],
  }));
}

async function complete(
  { file, ask }: LanguageHost,
  context: CompletionContext,
): Promise<CompletionResult | null> {
  if (!context.explicit && !context.matchBefore(/[\p{L}$."/]/u)) return null;
  const text = context.state.doc;
  const answer = await ask({ kind: "complete", file, position: positionAt(text, context.pos) });
  if (!answer) return null;
  const options = answer.offers.map((offer) => ({
    label: offer.label,
    apply: offer.text,
    detail: offer.detail ?? undefined,
  }));
  return { ...extentOf(text, answer.range), options, filter: false };
}

/** Without a list of offers, Tab goes on to the next control. */
function acceptFirst(view: EditorView): boolean {
  if (!selectedCompletion(view.state)) moveCompletionSelection(true)(view);
  return acceptCompletion(view);
}

async function explain(
  { file, ask }: LanguageHost,
  text: Text,
  offset: number,
): Promise<Tooltip | null> {
  const answer = await ask({ kind: "hover", file, position: positionAt(text, offset) });
  if (!answer) return null;
  const { from, to } = extentOf(text, answer.range);
  const parts = [
    html("pre", { class: "form" }, answer.code),
    html("p", {}, answer.text),
    html("pre", {}, answer.example),
  ];
  const dom = html("div", { class: "explanation" }, ...parts.filter((part) => part.textContent));
  return { pos: from, end: to, above: true, create: () => ({ dom }) };
}
