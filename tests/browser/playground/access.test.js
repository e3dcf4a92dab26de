// The keyboard alone, screen readers' needs, and small screens.

import assert from "node:assert/strict";
import { test } from "node:test";

import { assertAccessible } from "../browsers.js";
import { tabTo as tabWithin } from "../support.js";
import { inEachPlayground, openFiles, resultOf, run, shows, showsFile } from "./support.js";

/** This page has more controls than a replay. */
const tabTo = (page, selector, key = "Tab") => tabWithin(page, selector, key, 60);

/** Calls `look` in each view, once that is in use. */
async function tour(page, look) {
  await shows(page, ".hint", "hits Lynx");
  await look();
  await openFiles(page, { "a.rbc": "A 0 0 90\nB 0 40 0\nA SHOOT\nEND\nEXPECT winner() == B" });
  await run(page);
  await shows(page, "#problem-count", "1 error");
  await shows(page, "#log", "B is hit");
  await look();
  await page.getByRole("link", { name: "Prompt and fight" }).click();
  await shows(page, "#opponent", "sitter");
  await page.click("#start-fight");
  await page.getByRole("button", { name: "Shoot up" }).click();
  await shows(page, "#standing", "second 1 of");
  await look();
  await page.getByRole("link", { name: "Check my answer" }).click();
  await resultOf(page, "check", () => page.click("#check-example"));
  await shows(page, "#log", "Dog is hit");
  await look();
}

inEachPlayground((visit) => {
  test("the keyboard alone opens an example, runs it, plays it and starts a fight", () =>
    visit(async (page) => {
      await tabTo(page, "#examples-button");
      await page.keyboard.press("Enter");
      await tabTo(page, "#examples div:nth-of-type(2) button");
      await page.keyboard.press("Enter");
      await showsFile(page, "battle.rbc");
      const { summary } = await resultOf(page, "run", () => page.keyboard.press("Control+Enter"));
      assert.equal(summary, "Finished");
      await shows(page, "#log", "is hit");
      await tabTo(page, "#log");
      await page.keyboard.press("h");
      await shows(page, "#caption", "is hit");
      await tabTo(page, 'nav [href="#prompt"]', "Shift+Tab");
      await page.keyboard.press("Enter");
      await shows(page, "#opponent", "sitter");
      await tabTo(page, "#start-fight");
      await page.keyboard.press("Enter");
      await shows(page, "#standing", "second 0 of");
      await page.keyboard.press("Space");
      await shows(page, "#standing", "second 1 of");
    }));

  for (const theme of ["light", "dark"]) {
    test(`axe finds no fault in any view, in ${theme}`, () =>
      visit(async (page) => {
        if (theme === "dark") await page.click("#theme");
        await page.click("#examples-button");
        await assertAccessible(page);
        await page.keyboard.press("Escape");
        await tour(page, () => assertAccessible(page));
      }));
  }

  for (const [width, height] of [
    [360, 640],
    [740, 340],
  ]) {
    test(`nothing is cut off at the side of a screen of ${width} by ${height}`, () =>
      visit(
        (page) =>
          tour(page, async () => {
            const outside = await page.evaluate(() =>
              [...document.querySelectorAll("body, main > *, nav a, button:not(.output *), select")]
                .filter((element) => element.getBoundingClientRect().right > innerWidth)
                .map((element) => element.outerHTML.slice(0, 80)),
            );
            assert.deepEqual(outside, []);
          }),
        { viewport: { width, height } },
      ));
  }
});
