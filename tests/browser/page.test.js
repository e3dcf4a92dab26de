// The page as a whole: text stays text, and the theme can be chosen.

import assert from "node:assert/strict";
import { test } from "node:test";

import { isDark, replayTests, textOf } from "./support.js";

const script = "Ant 0 0 90\nBee 0 50 0\n1 Ant SHOOT";

replayTests((replay, browser) => {
  test("comments and file names stay text", () => {
    const comment = "# </script><script>console.log(1)</script><!-- &amp; <b>";
    const name = "<img src=x>&lt;.rbc";
    return replay({ script: `${script} ${comment}\u2028\u202e`, name }, async (page) => {
      const line = `1 Ant SHOOT ${comment}<U+2028><U+202E>`;
      assert.equal(await textOf(page, ".entry.order code"), line);
      assert.equal(await textOf(page, "#title"), `${name}:1`);
      assert.equal(await page.title(), `${name}:1 · battle replay`);
      assert.equal(await page.locator("img, b").count(), 0);
    });
  });

  test("the policy refuses a style that the page did not come with", () =>
    replay({ script }, async (page, { complaints }) => {
      // The browser logs its refusal, which Firefox may take for an error.
      const refusal = new Promise((done) => page.once("console", done).once("pageerror", done));
      await page.evaluate(() => {
        const style = document.createElement("style");
        style.textContent = "main { display: none }";
        document.head.append(style);
      });
      assert.ok(await page.locator("main").isVisible());
      await refusal;
      assert.match(complaints.pop(), /violates the following .*directive/);
    }));

  const colorScheme = browser === "firefox" ? "light" : "dark";
  test("the theme follows the system until it is switched", () =>
    replay({ script, colorScheme }, async (page) => {
      assert.equal(await isDark(page), colorScheme === "dark");
      await page.getByRole("button", { name: "light and dark" }).click();
      assert.equal(await isDark(page), colorScheme !== "dark");
    }));
});
