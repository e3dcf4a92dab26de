// Finds the `rbc` program.

import { accessSync, constants, statSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, isAbsolute, join } from "node:path";

const SUFFIX = process.platform === "win32" ? ".exe" : "";

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/**
 * The full path of the program that the setting names, or of its folder's `rbc`. Relative paths are
 * passed over: they could lead to a program that came with the opened folder.
 */
export function findProgram(
  setting: string,
  searchPath = process.env.PATH ?? "",
): string | undefined {
  // Windows' "Copy as path" adds the quotes.
  const given = setting
    .trim()
    .replace(/^"(.*)"$/, "$1")
    .replace(/^~(?=[\\/])/, homedir);
  const folders = [...searchPath.split(delimiter), join(homedir(), ".cargo", "bin")];
  const candidates = /[\\/]/.test(given)
    ? [given, join(given, "rbc")]
    : folders.map((folder) => join(folder, given || "rbc"));
  return candidates
    .flatMap((path) => [path + SUFFIX, path])
    .filter(isAbsolute)
    .find(isProgram);
}
