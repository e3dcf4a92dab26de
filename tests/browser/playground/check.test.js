// Check my answer. `tests/suite/playground.rs` has the verdicts themselves.

import assert from "node:assert/strict";
import { test } from "node:test";

import { drop, dropAll, inEachPlayground, paste, resultOf, shows } from "./support.js";

inEachPlayground((visit) => {
  const atCheck = (use) => visit(use, { fragment: "#check" });

  test("a wrong output gets its case, what happens in it, and a replay", () =>
    atCheck(async (page) => {
      const { summary, output } = await resultOf(page, "check", () => page.click("#check-example"));
      assert.equal(summary, "The output is wrong for case 2, at line 5 of the input");
      assert.match(output, /line 2 is `NO WINNER!`, but should be `Cat`[^]*Dog is hit/);
      await page.locator("#log .entry", { hasText: "Cat SHOOT" }).locator("button.place").click();
      await page.waitForFunction(() => getSelection().toString() === "0 Cat SHOOT");
    }));

  test("a paste needs no last line end, and a dropped file is judged by its bytes", () =>
    atCheck(async (page) => {
      await paste(page, "#input-editor", "START\nMN\nEND\nENDOFINPUT");
      assert.deepEqual(await resultOf(page, "check"), {
        summary: "The input is legal, and has 1 case",
        output: "The correct output:\nHI\n",
      });
      await drop(page, "#input-editor", "1.in", "START\r\nMT\r\nEND\r\nENDOFINPUT\r\n");
      await drop(page, "h1", "1.out", "HO\r\n");
      await shows(page, "#input-editor", "MT");
      await shows(page, "#output-editor", "HO");
      const { summary, output } = await resultOf(page, "check");
      assert.match(summary, /^The output is correct for 1 case, but a judge would not/);
      assert.match(output, /line endings/);
      await page.reload();
      assert.deepEqual(await resultOf(page, "check"), { summary, output });
    }));

  test("two dropped files get a field each, and an output may be in UTF-16", () =>
    atCheck(async (page) => {
      await dropAll(page, "h1", {
        "my_output.txt": Buffer.from("\ufeffHI\r\n", "utf16le"),
        "input.txt": "START\nMN\nEND\nENDOFINPUT\n",
      });
      await shows(page, "#input-editor", "MN");
      assert.equal((await resultOf(page, "check")).summary, "The output is correct for 1 case");
    }));
});
