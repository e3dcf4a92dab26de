// Edit and run.

import assert from "node:assert/strict";
import { test } from "node:test";

import {
  chooseInMenu,
  editorText,
  inEachPlayground,
  openFiles,
  run,
  shows,
  showsFile,
  textOf,
} from "./support.js";

const MISSPELT = "坦克𠮷 0 0 90\nLynx 0 40 0\n0 坦克𠮷 SHOT\n1 Lnyx STOP\n";

inEachPlayground((visit) => {
  test("the first screen explains itself, and Run plays its battle", () =>
    visit(async (page) => {
      await shows(page, "#run-output", "Press Run to watch");
      await shows(page, ".hint", "hits Lynx at 4 s");
      await shows(page, ".token-keyword", "BATTLE");
      assert.deepEqual(await run(page), { summary: "Finished", output: "Tiger\n" });
      await shows(page, "#log", "Lynx is hit");
    }));

  test("an event leads to its line, also in another file", () =>
    visit(async (page) => {
      await openFiles(page, {
        "main.rbc": 'A 0 0 90\nB 0 40 0\nBOT A "./bot.rbc"\nEND',
        "bot.rbc": "WAIT 1\n$me SHOOT",
      });
      await run(page);
      await page.locator("#log .entry", { hasText: "A SHOOT" }).locator("button.place").click();
      await showsFile(page, "bot.rbc");
      await page.waitForFunction(() => getSelection().toString() === "$me SHOOT");
    }));

  test("after an edit the results are marked as old, and an event still finds its line", () =>
    visit(async (page) => {
      await run(page);
      await page.locator("#editor .cm-content").focus();
      await page.keyboard.press("Control+Home");
      await page.keyboard.type("\n\n\n");
      await page.locator('#run-summary[data-note="an earlier run of welcome.rbc"]').waitFor();
      await page.locator("#log .entry", { hasText: "Tiger SHOOT" }).locator("button.place").click();
      await page.waitForFunction(() => getSelection().toString().includes("1 Tiger SHOOT"));
    }));

  test("a block is indented as it is typed", () =>
    visit(async (page) => {
      await openFiles(page, { "a.rbc": "" });
      await page.keyboard.type("REPEAT 2 {\nIF 1 < 2 {\nPRINT 1\n}\n}");
      assert.equal(await editorText(page), "REPEAT 2 {\n  IF 1 < 2 {\n    PRINT 1\n  }\n}");
    }));

  test("Help lists the functions and explains one, and Enlarge leaves only the replay", () =>
    visit(async (page) => {
      await page.click("#help");
      await shows(page, "dialog", "foes()");
      await page.keyboard.type("WAIT\n");
      await shows(page, "dialog[open]", ":help WAIT");
      await page.keyboard.press("Escape");
      await run(page);
      await page.click("#enlarge");
      assert.deepEqual([await page.isVisible("#editor"), await page.isVisible("#field")], [false, true]);
    }));

  test("mistakes are marked in place, and fixed one by one or all at once", () =>
    visit(async (page) => {
      await openFiles(page, { "a.rbc": MISSPELT });
      await shows(page, "#problem-count", "2 errors");
      assert.deepEqual(await page.locator(".cm-lintRange").allTextContents(), ["SHOT", "Lnyx"]);
      await page.locator("#problem-list .fix").first().click();
      assert.equal(await editorText(page), MISSPELT.replace("SHOT", "SHOOT"));
      await shows(page, "#problem-count", "1 error");
      await page.keyboard.press("Control+z");
      assert.equal(await editorText(page), MISSPELT);
      await page.click("#fix-all");
      await shows(page, "#problem-count", /^(No errors|1 warning)/);
      assert.match(await editorText(page), /SHOOT\n1 Lynx STOP/);
    }));

  test("an error of a run is drawn as in a terminal, and leads to its line", () =>
    visit(async (page) => {
      await openFiles(page, { "a.rbc": "PRINT first\nPRINT 1 / 0" });
      const { summary, output } = await run(page);
      assert.equal(summary, "1 error");
      assert.match(output, /^first\nerror\[rbc::.*╭─\[a\.rbc:2:/s);
      await page.getByRole("button", { name: "Go to line 2" }).click();
      await page.waitForFunction(() => getSelection().toString() === "PRINT 1 / 0");
    }));

  test("Tab takes an offer, Enter does not, and a word explains itself", () =>
    visit(async (page) => {
      await openFiles(page, { "a.rbc": "Tiger 0 0 90\n" });
      await page.keyboard.press("Control+End");
      await page.keyboard.type("Tiger SH");
      await shows(page, ".cm-tooltip-autocomplete:not([class*=disabled])", "SHOOT");
      // CodeMirror ignores a key that comes within a moment of the list.
      await page.evaluate(() => new Promise((resolve) => setTimeout(resolve, 100)));
      await page.keyboard.press("Tab");
      await page.keyboard.type("\nEND");
      await shows(page, ".cm-tooltip-autocomplete", "END");
      await page.keyboard.press("Enter");
      assert.equal(await editorText(page), "Tiger 0 0 90\nTiger SHOOT\nEND\n");
      await page.locator(".token-action").hover();
      await shows(page, ".explanation", "fires a shot forward");
    }));

  test("Format tidies a script, and says why it cannot", () =>
    visit(async (page) => {
      await openFiles(page, { "a.rbc": "if true {\nprint 1+2\n}\n", "b.rbc": "PRINT (1" });
      await page.click("#format");
      await shows(page, "#editor", "PRINT 1 + 2");
      assert.equal(await editorText(page), "IF TRUE {\n  PRINT 1 + 2\n}\n");
      await page.selectOption("#file", "b.rbc");
      await page.click("#format");
      await shows(page, "#notice", "b.rbc was not changed: line 1:");
    }));

  test("a bot meets those of rbc, and an exercise counts its tests", () =>
    visit(async (page) => {
      await chooseInMenu(page, "Examples", "my-bot");
      assert.match((await run(page)).summary, /^my-bot: \d+ won, \d+ lost/);
      await shows(page, ".points", /against sitter: \d+ won, \d+ lost/);
      await shows(page, "#log", "sitter");
      await page.selectOption("#battle", { index: 99 });
      await shows(page, "#log", "oracle");

      await chooseInMenu(page, "Examples", "crossfire");
      assert.match((await run(page)).summary, /^[0-3] of 4 tests passed$/);
      await shows(page, ".points", "North is still alive");
      assert.equal(await page.inputValue("#partner"), "crossfire/mine.rbc");
      assert.equal(await textOf(page, "#problem-count"), "No errors or warnings");
    }));
});
