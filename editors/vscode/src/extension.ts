// Ties the server and the commands to the editor's events.

import {
  commands,
  type ExtensionContext,
  languages,
  Range,
  type TextDocument,
  Uri,
  window,
  workspace,
} from "vscode";

import { league, replay, run } from "./commands";
import { roleOf } from "./role";
import { LANGUAGES, Server } from "./server";
import { configuredProgram } from "./settings";

let server: Server | undefined;

/** Each is taken for contest input only once, so that the user can choose another language. */
const recognised = new Set<string>();

function isUnclaimed(document: TextDocument): boolean {
  return document.languageId === "plaintext" && !document.isClosed;
}

/** Many other files end in `.in`, so rbc is asked whether this one is contest input. */
async function recognise(document: TextDocument): Promise<void> {
  if (!isUnclaimed(document) || !/\.in$/i.test(document.fileName)) return;
  const [key, program] = [document.uri.toString(), configuredProgram()];
  if (recognised.has(key) || program === undefined) return;
  // The first lines are enough to tell.
  const role = await roleOf(program, document.getText(new Range(0, 0, 500, 0)));
  if (role === "contest-input" && isUnclaimed(document)) {
    recognised.add(key);
    await languages.setTextDocumentLanguage(document, "rbc-contest");
  }
}

function onOpen(document: TextDocument): void {
  void recognise(document);
  if (server?.isWanted === false && LANGUAGES.includes(document.languageId)) void server.restart();
}

export function activate({ subscriptions }: ExtensionContext): void {
  server = new Server();
  const fileCommands = Object.entries({ run, replay, league }).map(([name, command]) =>
    // A button names the file above which it stands.
    commands.registerCommand(`rbc.${name}`, async (uri: unknown) => {
      const document =
        uri instanceof Uri
          ? await workspace.openTextDocument(uri)
          : window.activeTextEditor?.document;
      if (document) await command(document);
    }),
  );
  subscriptions.push(
    ...fileCommands,
    commands.registerCommand("rbc.restart", () => server?.restart()),
    workspace.onDidChangeConfiguration((change) => {
      if (server?.isWanted && change.affectsConfiguration("rbc.path")) void server.restart();
    }),
    workspace.onDidOpenTextDocument(onOpen),
    workspace.onDidSaveTextDocument(recognise),
    workspace.onDidCloseTextDocument((document) => {
      // A change of language is also told as a close.
      if (document.isClosed) recognised.delete(document.uri.toString());
    }),
  );
  workspace.textDocuments.forEach(onOpen);
}

export async function deactivate(): Promise<void> {
  await server?.stop();
}
