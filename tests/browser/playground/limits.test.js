// Scripts and pastes that would harm a page.

import assert from "node:assert/strict";
import { test } from "node:test";

import {
  editorText,
  enter,
  inEachPlayground,
  openFiles,
  paste,
  resultOf,
  run,
  shows,
  textOf,
} from "./support.js";

const MARKUP = "<img/src=x/onerror=alert(1)>";

inEachPlayground((visit) => {
  for (const [what, script, summary, output] of [
    ["an endless loop", "PRINT before\nWHILE TRUE {}", /^1 error$/, /^before\n.*step_limit/s],
    [
      "a memory hog",
      'LET $all = []\nLET $text = "x"\nREPEAT 20 { $text += $text }\nWHILE TRUE { $all += ["{len($all)}{$text}"] }',
      /^1 error$/,
      /memory/,
    ],
    ["endless printing", "WHILE TRUE { PRINT 1 }", /prints more than/, /^1\n[^]*20,000 lines/],
    ["endless orders", "A 0 0 0\nREPEAT 20000 { A TURN 90 }", /^Finished$/, /^A\n.*too many/],
  ]) {
    test(`${what} ends in a message, and the text stays`, () =>
      visit(async (page) => {
        await openFiles(page, { "a.rbc": script });
        const result = await run(page);
        assert.match(result.summary, summary);
        assert.match(result.output, output);
        assert.equal(await editorText(page), script);
      }));
  }

  test("Stop ends a run and keeps its output, and the page answers meanwhile", () =>
    visit(async (page) => {
      await openFiles(page, { "a.rbc": "PRINT before", "b.rbc": "PRINT after" });
      // No script is sure to last until the click, so this run's answer is held back.
      await page.evaluate(() => {
        const { set } = Object.getOwnPropertyDescriptor(Worker.prototype, "onmessage");
        Object.defineProperty(Worker.prototype, "onmessage", {
          set(take) {
            const isHeld = ({ data }) => !window.isReleased && data.answer?.includes("summary");
            set.call(this, (event) => isHeld(event) || take(event));
          },
        });
      });
      const result = await resultOf(page, "run", async () => {
        await page.click("#run");
        await shows(page, "#run-output", "before");
        await page.selectOption("#file", "b.rbc");
        await shows(page, ".token-keyword", "PRINT");
        await page.getByRole("button", { name: "Stop" }).click();
      });
      assert.deepEqual(result, { summary: "Stopped", output: "before\n" });
      await page.evaluate(() => (window.isReleased = true));
      assert.equal((await run(page)).output, "after\n");
    }));

  test("a paste of 10 MB runs, gets a message, and can be taken back", () =>
    visit(async (page) => {
      await openFiles(page, { "a.rbc": "1 rock 2 paper\n" });
      await paste(page, "#editor", "1 rock 2 paper\n", 700_000);
      await shows(page, "#notice", "cannot keep a.rbc after a reload. It is too long");
      await shows(page, "#problem-count", "too long to be coloured");
      assert.equal((await run(page)).output, "0.000\n1.000\n");
      await page.locator("#editor .cm-content").focus();
      await page.keyboard.press("Control+z");
      assert.equal(await editorText(page), "1 rock 2 paper\n");
      await page.reload();
      assert.equal(await editorText(page), "1 rock 2 paper\n");
    }));

  test("markup stays text in names, comments, output, hints, errors and at the prompt", () =>
    visit(async (page) => {
      const script = `A 0 0 90 # ${MARKUP}\nLET $m = "${MARKUP}"\nPRINT $m\nEND\nEXPECT FALSE, $m`;
      await openFiles(page, { "<i>.rbc": script });
      await shows(page, ".hint", MARKUP);
      await shows(page, "#problem-list", MARKUP);
      assert.ok((await run(page)).output.startsWith(`${MARKUP}\nA\n`));
      await shows(page, "#log", MARKUP);
      await page.getByRole("link", { name: "Prompt and fight" }).click();
      await enter(page, `PRINT "${MARKUP}\x1b[31m"`);
      assert.ok((await textOf(page, "#answers")).endsWith(`\n${MARKUP}<U+001B>[31m\n`));
      const made = "img[src], i, :is(#editor, #problems, #run-output, #answers, #replay) b";
      assert.equal(await page.locator(made).count(), 0);
    }));
});
