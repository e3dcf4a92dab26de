// The prompt, and a fight by keys and buttons.

import assert from "node:assert/strict";
import { test } from "node:test";

import {
  downloadOf,
  editorText,
  enter,
  inEachPlayground,
  openFiles,
  run,
  settled,
  shows,
  textOf,
} from "./support.js";

inEachPlayground((visit) => {
  const atPrompt = (use) => visit(use, { fragment: "#prompt" });

  test("lines are answered, drawn on the field, taken back, and kept over a reload", () =>
    atPrompt(async (page) => {
      for (const line of ["A 0 0 90", "B 0 60 0", "A SHOOT", "WAIT 2"]) await enter(page, line);
      assert.equal(await textOf(page, "#prompt-text"), "battle t=2>");
      await page.locator("#field .shot").waitFor();
      await enter(page, ":undo");
      const transcript = await textOf(page, "#answers");
      assert.match(transcript, /^rbc> A 0 0 90\n {2}A starts at \(0, 0\) facing up\n/);
      await page.reload();
      await shows(page, "#prompt-text", "battle t=0>");
      assert.equal(await textOf(page, "#answers"), transcript);
      await page.press("#entry", "ArrowUp");
      assert.equal(await page.inputValue("#entry"), ":undo");
      await enter(page, "END");
      await shows(page, "#caption", "A wins");
    }));

  test("the debugger steps on Enter, and goes back", () =>
    atPrompt(async (page) => {
      await enter(page, "A 0 0 90");
      await enter(page, "B 0 60 0");
      await enter(page, ":save two.rbc");
      await enter(page, ":debug two.rbc");
      assert.equal(await textOf(page, "#prompt-text"), "debug>");
      await enter(page, "");
      assert.match(await textOf(page, "#answers"), /two\.rbc:2 │ B 0 60 0\n$/);
      await enter(page, ":back");
      assert.match(await textOf(page, "#answers"), /two\.rbc:1 │ A 0 0 90\n$/);
      await enter(page, ":quit");
      await shows(page, "#prompt-text", "battle t=0>");
    }));

  test("Tab completes, and Ctrl-C drops a block", () =>
    atPrompt(async (page) => {
      await enter(page, "Tiger 0 0 90");
      await page.fill("#entry", "Tiger S");
      await page.press("#entry", "Tab");
      await shows(page, "#choices", /STOP +SHOOT|SHOOT +STOP/);
      await page.keyboard.type("H");
      await page.press("#entry", "Tab");
      await page.waitForFunction(() => document.querySelector("#entry").value.includes("SHOOT"));
      await enter(page, "IF TRUE {");
      await page.press("#entry", "Control+c");
      await shows(page, "#answers", "the unfinished block is discarded");
    }));

  test("Stop ends the running entry, and those before it stay", () =>
    atPrompt(async (page) => {
      await enter(page, "LET $kept = 7");
      await page.fill("#entry", "WHILE TRUE { $kept += 1 }");
      // Microtasks let the entry reach the worker. No answer can come within this task.
      await page.evaluate(async () => {
        document.querySelector("#enter").click();
        for (let turn = 0; turn < 20; turn += 1) await null;
        document.querySelector("#interrupt").click();
      });
      await shows(page, "#answers", "stopped; that entry is discarded");
      await enter(page, "PRINT $kept");
      assert.ok((await textOf(page, "#answers")).endsWith("\n7\n"));
    }));

  test("a fight is played by keys and by buttons, saved, and run again", () =>
    atPrompt(async (page) => {
      await page.selectOption("#opponent", "sitter");
      await page.click("#start-fight");
      await shows(page, "#standing", "second 0 of");
      await page.keyboard.press("ArrowUp");
      await page.getByRole("button", { name: "Drive right" }).click();
      for (const key of ["a", "Space", "x", "u"]) await page.keyboard.press(key);
      await shows(page, "#answers", ":undo");
      await settled(page);
      const transcript = await textOf(page, "#answers");
      assert.match(transcript, /t=1> TURN -90; (MOVE; )?WAIT\n/);
      assert.match(transcript, /t=2> TURN 180; SHOOT; TURN 180; WAIT\n[^]*t=3> WAIT\n[^]*t=4> STOP;/);
      assert.equal(await textOf(page, "#prompt-text"), "battle t=4>");

      await enter(page, "END");
      await shows(page, "#standing", /^(you win|you lose|a draw): /);
      assert.ok(await page.getByRole("button", { name: "Drive right" }).isDisabled());
      const [name, html] = await downloadOf(page, () => enter(page, ":replay duel.html"));
      assert.deepEqual([name, html.slice(0, 15)], ["duel.html", "<!doctype html>"]);
      await enter(page, ":save welcome.rbc");
      await shows(page, "#answers", "`welcome.rbc` already exists");
      await enter(page, ":save duel.rbc");
      await page.getByRole("link", { name: "Edit and run" }).click();
      await page.selectOption("#file", "duel.rbc");
      assert.match(await editorText(page), /^DUEL\n/);
      assert.equal((await run(page)).summary, "Finished");
    }));

  test("one's own bot is an opponent, and a reload plays it as it was", () =>
    visit(async (page) => {
      await openFiles(page, { "mine.rbc": "PRINT first\n$me STOP" });
      await page.getByRole("link", { name: "Prompt and fight" }).click();
      await page.selectOption("#opponent", "mine.rbc");
      await page.click("#start-fight");
      await enter(page, "WAIT");
      await page.evaluate(() => localStorage.setItem("rbc/1/file/mine.rbc", "$me MOVE"));
      await page.reload();
      await shows(page, "#prompt-text", "battle t=1>");
      assert.match(await textOf(page, "#answers"), /prints: first/);
    }));
});
