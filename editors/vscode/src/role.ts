// Asks rbc what a text is for.

import { execFile } from "node:child_process";

/** The answer is `contest-input`, `battle-bot`, `tournament-bot` or `other`, or empty if rbc fails. */
export function roleOf(program: string, text: string): Promise<string> {
  return new Promise((resolve) => {
    const options = { timeout: 30_000, windowsHide: true };
    const { stdin } = execFile(program, ["lsp", "--role"], options, (_, output) => {
      resolve(output.trim());
    });
    // A program that fails may close the pipe early, and then gives no answer.
    stdin?.on("error", () => undefined).end(text);
  });
}
