// The commands that play a file.

import { homedir } from "node:os";
import { basename, dirname } from "node:path";

import { l10n, type TextDocument, ViewColumn, type WebviewPanel, window, workspace } from "vscode";

import { roleOf } from "./role";
import { LANGUAGES } from "./server";
import { configuredProgram, requireProgram } from "./settings";
import { type Invocation, runInTerminal } from "./terminal";

let replayPanel: WebviewPanel | undefined;

/** `rbc ARGS FILE`, after saving. Text that has no file is given on standard input. */
async function invocation(document: TextDocument, args: string[]): Promise<Invocation | undefined> {
  const program = requireProgram();
  if (program === undefined) return undefined;
  // Any of the others may be included.
  const changed = workspace.textDocuments.filter(
    ({ isDirty, uri, languageId }) =>
      isDirty && uri.scheme === "file" && LANGUAGES.includes(languageId),
  );
  const saved = await Promise.all(changed.map((other) => other.save()));
  if (saved.includes(false)) {
    void window.showErrorMessage(
      l10n.t("Nothing was run, because a changed file could not be saved."),
    );
    return undefined;
  }
  if (document.uri.scheme !== "file") {
    const cwd = workspace.workspaceFolders?.[0]?.uri.fsPath ?? homedir();
    return { program, args: [...args, "-"], cwd, input: document.getText() };
  }
  const name = basename(document.fileName).replace(/^-/, "./-");
  return { program, args: [...args, name], cwd: dirname(document.fileName) };
}

/** The game that the document plays, if it is a bot. */
async function gameOf(document: TextDocument): Promise<string | undefined> {
  const program = configuredProgram();
  if (document.languageId !== "rbc" || program === undefined) return undefined;
  return /^(\w+)-bot$/.exec(await roleOf(program, document.getText()))?.[1];
}

/** `rbc league GAME ARGS FILE`. */
async function leagueInvocation(
  document: TextDocument,
  game: string,
  args: string[],
): Promise<Invocation | undefined> {
  // The league would take any other file for a program, and start it.
  if (document.uri.scheme !== "file" || !document.fileName.endsWith(".rbc")) {
    void window.showErrorMessage(
      l10n.t("To let this bot play, save it with a name that ends in .rbc."),
    );
    return undefined;
  }
  return invocation(document, ["league", game, ...args]);
}

export async function run(document: TextDocument): Promise<void> {
  const game = await gameOf(document);
  const call = game
    ? await leagueInvocation(document, game, [])
    : await invocation(document, ["run"]);
  if (call) runInTerminal(call);
}

export async function league(document: TextDocument): Promise<void> {
  const call = await leagueInvocation(document, (await gameOf(document)) ?? "battle", []);
  if (call) runInTerminal(call);
}

export async function replay(document: TextDocument): Promise<void> {
  const game = await gameOf(document);
  const call = game
    ? await leagueInvocation(document, game, ["--page", "-"])
    : await invocation(document, ["replay", "--output", "-"]);
  if (!call) return;
  runInTerminal(call, (page) => {
    const title = l10n.t("Replay of {file}", { file: basename(document.fileName) });
    const place = { viewColumn: replayPanel?.viewColumn ?? ViewColumn.Beside, preserveFocus: true };
    const options = { enableScripts: true, localResourceRoots: [], retainContextWhenHidden: true };
    const panel = window.createWebviewPanel("rbc.replay", title, place, options);
    panel.webview.html = page;
    replayPanel?.dispose();
    replayPanel = panel;
    panel.onDidDispose(() => {
      if (replayPanel === panel) replayPanel = undefined;
    });
  });
}
