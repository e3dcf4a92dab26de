// Runs rbc with its output in a terminal. No shell or task takes part, as both expand file names.

import { spawn } from "node:child_process";

import { env as editor, EventEmitter, l10n, type Terminal, window } from "vscode";

export interface Invocation {
  program: string;
  args: string[];
  cwd: string;
  input?: string;
}

const CTRL_C = "\x03";
/** A loop prints faster than a terminal shows, and what waits in between would fill the memory. */
const MAX_CHARACTERS = 4_000_000;

function ending(status: number | null): string {
  if (status === null) return l10n.t("stopped");
  return status === 0 ? l10n.t("done") : l10n.t("exit status {status}", { status });
}

let latest: Terminal | undefined;

/**
 * Replaces the terminal of the run before, which stops that run. With `onOutput`, the standard
 * output of a successful run goes there, and the terminal shows itself only for diagnostics.
 */
export function runInTerminal(
  { program, args, cwd, input }: Invocation,
  onOutput?: (output: string) => void,
): void {
  const screen = new EventEmitter<string>();
  const write = (text: string) => {
    screen.fire(text.replace(/\r?\n/g, "\r\n"));
  };
  const note = (text: string) => {
    write(`\x1b[2m${text.replace(/\p{Cc}/gu, "?")}\x1b[0m\n`);
  };
  const stopper = new AbortController();

  const open = () => {
    note(["rbc", ...args].join(" "));
    const env = {
      RBC_LANG: editor.language,
      ...process.env,
      CLICOLOR_FORCE: onOutput ? undefined : "1",
    };
    const child = spawn(program, args, { cwd, env, signal: stopper.signal, windowsHide: true });
    const spinner = window.setStatusBarMessage(`$(loading~spin) ${l10n.t("rbc is running")}`);
    let output = "";
    child.stdout.setEncoding("utf8").on("data", (text: string) => {
      if (stopper.signal.aborted) return;
      output += text;
      if (onOutput) return;
      write(text);
      if (output.length > MAX_CHARACTERS) {
        write("\n");
        note(l10n.t("There is too much output. To see all of it, run rbc in a terminal."));
        stopper.abort();
      }
    });
    child.stderr.setEncoding("utf8").on("data", write);
    child.on("error", (error) => {
      if (!stopper.signal.aborted) note(error.message);
    });
    child.on("close", (status) => {
      spinner.dispose();
      note(ending(status));
      if (status === 0) onOutput?.(output);
      else if (!stopper.signal.aborted) terminal.show(true);
    });
    // rbc may stop reading at an error.
    child.stdin.on("error", () => undefined).end(input);
  };
  const close = () => {
    stopper.abort();
  };
  const handleInput = (keys: string) => {
    if (keys.includes(CTRL_C)) close();
  };

  const terminal = window.createTerminal({
    name: "rbc",
    pty: { onDidWrite: screen.event, open, close, handleInput },
  });
  if (!onOutput) terminal.show(true);
  latest?.dispose();
  latest = terminal;
}
