// Every file in `scripts/` prints the same in the page as on the command line.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { test } from "node:test";

import { commandLine, inEachPlayground, openFiles, ROOT, run } from "./support.js";

const NAMES = readdirSync(join(ROOT, "scripts"), { recursive: true })
  .filter((name) => name.endsWith(".rbc"))
  .sort();
const FILES = Object.fromEntries(
  [...NAMES, "judge.txt"].map((name) => [name, readFileSync(join(ROOT, "scripts", name), "utf8")]),
);

/** The file's partner beside Run, and the command that does the same. */
function wayToRun(name) {
  const [top, folder] = name.split("/");
  if (top === "bots") return ["", ["league", folder, name]];
  if (top !== "exercise") return [undefined, ["run", name]];
  const task = `${dirname(name)}/task.rbc`;
  const answer = name === task ? `exercise/${basename(dirname(name))}/solution.rbc` : name;
  return [name === task ? answer : task, ["run", task, "--set", `answer=${answer}`]];
}

const printed = new Map();

inEachPlayground((visit) => {
  test("every script prints what the command does", () =>
    visit(async (page) => {
      assert.ok(NAMES.length > 20);
      await openFiles(page, FILES);
      for (const name of NAMES) {
        const [partner, command] = wayToRun(name);
        await page.selectOption("#file", name);
        if (partner !== undefined) {
          await page.locator(`#partner option[value="${partner}"]`).waitFor({ state: "attached" });
          await page.selectOption("#partner", partner);
        }
        if (!printed.has(name)) printed.set(name, commandLine(FILES, ...command));
        assert.equal((await run(page)).output, printed.get(name), name);
      }
    }));

  // The page's machine dispatches its instructions in another way than the command's.
  test("so do the scripts of the benchmark", () =>
    visit(async (page) => {
      const folder = join(ROOT, "benches/scripts");
      const names = readdirSync(folder).filter((name) => name.endsWith(".rbc"));
      const files = Object.fromEntries(
        names.map((name) => [name, readFileSync(join(folder, name), "utf8")]),
      );
      assert.ok(names.length > 10);
      await openFiles(page, files);
      for (const name of names) {
        await page.selectOption("#file", name);
        assert.equal((await run(page)).output, commandLine(files, "run", name), name);
      }
    }));

  test("so does a script at the limits of numbers, nesting and calls", () =>
    visit(async (page) => {
      const scripts = [
        "PRINT 9223372036854775807 - 1\nPRINT [1, 2][4294967296]",
        'PRINT "abc"[4294967297]',
        "PRINT [] * 4294967297\nPRINT [1] * 4294967297",
        'PRINT "" * 4294967297\nPRINT "ab" * 2147483648',
        "SEED 4294967297\nPRINT random(0, 9223372036854775807)\nREPEAT 4294967297 { BREAK }",
        "TOURNAMENT 4294967298\n1 rock 2 paper",
        "4294967297 rock 2 paper",
        "TOURNAMENT 3\n4294967297 rock 2 paper",
        "2 4294967297\n1 rock 2 paper\n0",
        "A 0 0 90\nWAIT 4294967297",
        "4294967298 1\nA 0 0 90\nB 0 10 0\n0 A SHOOT\n0 0",
        `PRINT ${"([".repeat(31)}1${"])".repeat(31)}`,
        `${"IF TRUE {\n".repeat(64)}PRINT ${"(".repeat(63)}1${")".repeat(63)}\n${"}\n".repeat(64)}`,
        "DEF f($n) { RETURN f($n + 1) }\nf(0)",
        "LET $l = []\nREPEAT 1000000 { $l = [$l] }\nPRINT $l == $l",
      ];
      const files = Object.fromEntries(scripts.map((text, index) => [`${index}.rbc`, text]));
      await openFiles(page, files);
      for (const name of Object.keys(files)) {
        await page.selectOption("#file", name);
        assert.equal((await run(page)).output, commandLine(files, name), files[name]);
      }
    }));
});
