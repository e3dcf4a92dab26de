// The setting `rbc.path`, and what the user is told when it leads to no usable program.

import { commands, ConfigurationTarget, l10n, window, workspace } from "vscode";

import { findProgram } from "./program";

/** Shows the problem, with buttons that change the setting. */
export async function askForProgram(problem: string): Promise<void> {
  const [locate, open] = [l10n.t("Locate rbc…"), l10n.t("Open Setting")];
  const choice = await window.showErrorMessage(problem, locate, open);
  if (choice === open) {
    await commands.executeCommand("workbench.action.openSettings", "rbc.path");
  } else if (choice === locate) {
    const [file] = (await window.showOpenDialog({ title: l10n.t("The rbc program") })) ?? [];
    if (file)
      await workspace
        .getConfiguration("rbc")
        .update("path", file.fsPath, ConfigurationTarget.Global);
  }
}

function pathSetting(): string {
  return workspace.getConfiguration("rbc").get<string | null>("path") ?? "";
}

/** The program's full path, if there is one. */
export function configuredProgram(): string | undefined {
  return findProgram(pathSetting());
}

/** The program's full path. If there is none, the user is told what to do. */
export function requireProgram(): string | undefined {
  const program = configuredProgram();
  if (program === undefined) {
    void askForProgram(
      pathSetting().trim()
        ? l10n.t(
            "The setting rbc.path is not the full path of a program. Correct it, or empty it to use the PATH.",
          )
        : l10n.t(
            "The rbc program is not on the PATH. Install it as its README says, or locate it if you have it.",
          ),
    );
  }
  return program;
}
