// What every text field has, and positions in its text.

import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { searchKeymap } from "@codemirror/search";
import { type ChangeSpec, EditorState, type Extension, type Text } from "@codemirror/state";
import { EditorView, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";

import { t } from "../player";
import type { Position, Range, TextEdit } from "../protocol";

/** The words of CodeMirror's own panels. */
const PHRASES = {
  Find: t("Find"),
  Replace: t("Replace"),
  next: t("next"),
  previous: t("previous"),
  all: t("all"),
  "match case": t("match case"),
  regexp: t("regexp"),
  "by word": t("by word"),
  replace: t("replace"),
  "replace all": t("replace all"),
  close: t("close"),
  "Go to line": t("Go to line"),
  go: t("go"),
  Diagnostics: t("Diagnostics"),
  "No diagnostics": t("No diagnostics"),
  Completions: t("Completions"),
  "Control character": t("Control character"),
};

export function basics(label: string): Extension {
  return [
    EditorState.phrases.of(PHRASES),
    lineNumbers(),
    highlightSpecialChars(),
    history(),
    EditorView.lineWrapping,
    EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
    keymap.of([...defaultKeymap, ...historyKeymap, ...searchKeymap]),
  ];
}

export function positionAt(text: Text, offset: number): Position {
  const line = text.lineAt(offset);
  return { line: line.number - 1, character: offset - line.from };
}

export function offsetOf(text: Text, { line, character }: Position): number {
  if (line >= text.lines) return text.length;
  const { from, to } = text.line(line + 1);
  return Math.min(from + character, to);
}

export function extentOf(text: Text, { start, end }: Range): { from: number; to: number } {
  return { from: offsetOf(text, start), to: offsetOf(text, end) };
}

/** Applies edits that were made for `text`, unless the user has typed since. */
export function applyEdits(view: EditorView, text: Text, edits: TextEdit[]): void {
  if (view.state.doc !== text) return;
  const change = ({ range, newText }: TextEdit): ChangeSpec => ({
    ...extentOf(text, range),
    insert: newText,
  });
  view.dispatch({ changes: edits.map(change), userEvent: "fix" });
  view.focus();
}

/** It can be undone. */
export function replaceText(view: EditorView, insert: string): void {
  view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert }, userEvent: "replace" });
}

/** Selects a line, which counts from 1. */
export function showLine(view: EditorView, line: number): void {
  const { from, to } = view.state.doc.line(Math.min(Math.max(line, 1), view.state.doc.lines));
  const effects = EditorView.scrollIntoView(from, { y: "center" });
  view.dispatch({ selection: { anchor: from, head: to }, effects });
  view.focus();
}
