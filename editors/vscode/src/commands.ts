// The commands that play a file.

import { homedir } from "node:os";
import { basename, dirname } from "node:path";

import { type TextDocument, ViewColumn, type WebviewPanel, window, workspace } from "vscode";

import { type Game, gameOfBot } from "./recognition";
import { LANGUAGES } from "./server";
import { requireProgram } from "./settings";
import { type Invocation, runInTerminal } from "./terminal";

let replayPanel: WebviewPanel | undefined;

/**
 * `rbc ARGS FILE` in the file's folder, after saving. A script that stands in for the file, or text
 * that has no file, is given on standard input.
 */
async function invocation(
  document: TextDocument,
  args: string[],
  script?: string,
): Promise<Invocation | undefined> {
  const program = requireProgram();
  if (program === undefined) return undefined;
  // Any of the others may be included.
  const changed = workspace.textDocuments.filter(
    ({ isDirty, uri, languageId }) =>
      isDirty && uri.scheme === "file" && LANGUAGES.includes(languageId),
  );
  const saved = await Promise.all(changed.map((other) => other.save()));
  if (saved.includes(false)) {
    void window.showErrorMessage("Nothing was run, because a changed file could not be saved.");
    return undefined;
  }
  if (document.uri.scheme !== "file") {
    const cwd = workspace.workspaceFolders?.[0]?.uri.fsPath ?? homedir();
    return { program, args: [...args, "-"], cwd, input: document.getText() };
  }
  const name = script ? "-" : basename(document.fileName).replace(/^-/, "./-");
  return { program, args: [...args, name], cwd: dirname(document.fileName), input: script };
}

function gameOf(document: TextDocument): Game | undefined {
  return document.languageId === "rbc" ? gameOfBot(document.getText()) : undefined;
}

/** A bot is played from its file, and the league would start one of another name as a program. */
function requireBotFile({ uri, fileName }: TextDocument): boolean {
  const hasFile = uri.scheme === "file" && fileName.endsWith(".rbc");
  if (!hasFile) {
    void window.showErrorMessage("To let this bot play, save it with a name that ends in .rbc.");
  }
  return hasFile;
}

/** A script in which the bot of this file meets one that comes with rbc. */
function duel(name: string): string {
  const path = name.replace(/["\\{]/g, "\\$&");
  return `Mine 20 30 0\nHunter 100 90 180\nBOT Mine "${path}"\nBOT Hunter hunter\n`;
}

export async function run(document: TextDocument): Promise<void> {
  if (gameOf(document)) return league(document);
  const call = await invocation(document, ["run"]);
  if (call) runInTerminal(call);
}

export async function league(document: TextDocument): Promise<void> {
  if (!requireBotFile(document)) return;
  const call = await invocation(document, ["league", gameOf(document) ?? "battle"]);
  if (call) runInTerminal(call);
}

export async function replay(document: TextDocument): Promise<void> {
  const game = gameOf(document);
  if (game === "tournament") {
    void window.showErrorMessage("Only battles are replayed. Run this bot to see its league.");
    return;
  }
  if (game && !requireBotFile(document)) return;
  const script = game && duel(basename(document.fileName));
  const call = await invocation(document, ["replay", "--output", "-"], script);
  if (!call) return;
  runInTerminal(call, (page) => {
    const title = `Replay of ${basename(document.fileName)}`;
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
