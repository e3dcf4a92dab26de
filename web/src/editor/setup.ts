// What every text field has, and positions in its text.

import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { searchKeymap } from "@codemirror/search";
import {
  type ChangeDesc,
  EditorState,
  type Extension,
  type Text,
  Transaction,
} from "@codemirror/state";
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

/** For each text, the changes that were made to it next, and the text that they gave. */
const successors = new WeakMap<Text, [ChangeDesc, Text]>();
const noteSuccessor = EditorView.updateListener.of(({ docChanged, changes, startState, state }) => {
  if (docChanged) successors.set(startState.doc, [changes.desc, state.doc]);
});

export function basics(label: string): Extension {
  return [
    EditorState.phrases.of(PHRASES),
    lineNumbers(),
    highlightSpecialChars(),
    history(),
    noteSuccessor,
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

/** Applies edits that were made for `text`, unless a change since then has touched their places. */
export function applyEdits(view: EditorView, text: Text, edits: TextEdit[]): void {
  let changes = edits.map(({ range, newText }) => ({ ...extentOf(text, range), insert: newText }));
  for (let present = text; present !== view.state.doc;) {
    const [since, next] = successors.get(present) ?? [];
    if (!since || !next || changes.some(({ from, to }) => since.touchesRange(from, to))) return;
    changes = changes.map((it) => ({
      ...it,
      from: since.mapPos(it.from),
      to: since.mapPos(it.to),
    }));
    present = next;
  }
  view.dispatch({ changes, userEvent: "fix" });
  view.focus();
}

/** Takes a change that was made elsewhere. The cursor keeps its place, and Undo leaves it alone. */
export function followText(view: EditorView, text: string): void {
  const old = view.state.doc.toString();
  const shortest = Math.min(old.length, text.length);
  let [from, end] = [0, 0];
  while (from < shortest && old[from] === text[from]) from += 1;
  while (from + end < shortest && old.at(-1 - end) === text.at(-1 - end)) end += 1;
  const changes = { from, to: old.length - end, insert: text.slice(from, text.length - end) };
  view.dispatch({ changes, annotations: Transaction.addToHistory.of(false) });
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
