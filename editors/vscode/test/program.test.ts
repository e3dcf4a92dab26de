import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { after, test } from "node:test";

import { findProgram } from "../src/program";

const home = mkdtempSync(join(tmpdir(), "rbc home "));
process.env.HOME = process.env.USERPROFILE = home;
after(() => {
  rmSync(home, { recursive: true });
});

const folder = join(home, "tools");
const program = join(folder, "rbc");
mkdirSync(folder);
writeFileSync(program, "", { mode: 0o755 });

test("the program is found on the PATH", () => {
  assert.equal(findProgram("", [home, folder].join(delimiter)), program);
  assert.equal(findProgram("rbc", folder), program);
  assert.equal(findProgram("", home), undefined);
});

test("the setting names the program or its folder, and a wrong one is not passed over", () => {
  for (const setting of [program, folder, `"${program}"`, "~/tools/rbc"]) {
    assert.equal(findProgram(setting, ""), program, setting);
  }
  assert.equal(findProgram(join(home, "missing"), folder), undefined);
});

test("a program in the current folder is never taken", () => {
  process.chdir(folder);
  assert.equal(findProgram("", `.${delimiter}`), undefined);
  assert.equal(findProgram("./rbc", ""), undefined);
  process.chdir(tmpdir());
});
