// The page as a whole: text stays text, and it suits any screen.

import assert from "node:assert/strict";
import { test } from "node:test";

import { sharedBrowser, textOf } from "./support.js";

const replay = sharedBrowser();
const script = "Ant 0 0 90\nBee 0 50 0\n1 Ant SHOOT";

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
    const refusal = page.waitForEvent("console");
    await page.evaluate(() => {
      const style = document.createElement("style");
      style.textContent = "main { display: none }";
      document.head.append(style);
    });
    await refusal;
    assert.match(complaints.pop(), /Content Security Policy/);
    assert.ok(await page.locator("main").isVisible());
  }));

test("the theme follows the system until it is switched", () =>
  replay({ script, colorScheme: "dark" }, async (page) => {
    const isDark = () =>
      page.evaluate(() => {
        const [red] = getComputedStyle(document.documentElement).backgroundColor.match(/\d+/);
        return red < 128;
      });
    assert.equal(await isDark(), true);
    await page.getByRole("button", { name: "light and dark" }).click();
    assert.equal(await isDark(), false);
  }));

test("on a phone the field and the controls are in sight, whatever the names", () => {
  const long = "W".repeat(64);
  const battle = `BATTLE\n${long} 120 0 90\nB 120 50 0\n1000000000 ${long} SHOOT\nEND\n`;
  const settings = { script: battle + battle, name: `${long}.rbc` };
  return replay({ ...settings, viewport: { width: 360, height: 640 } }, async (page) => {
    await page.keyboard.press("End");
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
    const { y, height } = await page.locator(".controls").boundingBox();
    assert.ok(y + height <= 640, `the controls end at ${y + height}`);
    assert.ok((await page.locator("#grid .wall").boundingBox()).width > 270);
  });
});
