// Starts and stops `rbc lsp`.

import { execFile } from "node:child_process";
import { promisify } from "node:util";

import { l10n, window } from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

import { askForProgram, requireProgram } from "./settings";

export const LANGUAGES = ["rbc", "rbc-contest"];

export class Server {
  private readonly log = window.createOutputChannel("rbc", { log: true });
  private client: LanguageClient | undefined;
  /** Starts and stops wait for each other, so that there is never a second server. */
  private lastChange: Promise<void> | undefined;

  /** Whether a start has been tried, even in vain. */
  get isWanted(): boolean {
    return this.lastChange !== undefined;
  }

  restart(): Promise<void> {
    void this.stop();
    return this.enqueue(() => this.start());
  }

  stop(): Promise<void> {
    return this.enqueue(async () => {
      const { client } = this;
      this.client = undefined;
      await client?.dispose();
    });
  }

  private enqueue(change: () => Promise<void>): Promise<void> {
    this.lastChange = (this.lastChange ?? Promise.resolve())
      .then(change)
      .catch((error: unknown) => {
        this.log.error(String(error));
      });
    return this.lastChange;
  }

  private async start(): Promise<void> {
    const command = requireProgram();
    if (command === undefined) return;
    try {
      await promisify(execFile)(command, ["help", "lsp"], { timeout: 30_000, windowsHide: true });
    } catch (error) {
      void askForProgram(
        l10n.t("{command} has no language server. Install a newer rbc, or locate one.", {
          command,
        }),
      );
      throw error;
    }
    // Other schemes, such as the old side of a diff, would show each mistake twice.
    const documentSelector = LANGUAGES.flatMap((language) =>
      ["file", "untitled"].map((scheme) => ({ language, scheme })),
    );
    const options = { documentSelector, outputChannel: this.log };
    this.client = new LanguageClient("rbc", "rbc", { command, args: ["lsp"] }, options);
    await this.client.start();
  }
}
