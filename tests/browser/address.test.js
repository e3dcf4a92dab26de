// The address of a page of battles keeps the battle, the moment and the theme.

import assert from "node:assert/strict";
import { test } from "node:test";

import { goBack, isDark, press, replayTests, seek, textOf, untilAddress } from "./support.js";

const script = "REPEAT 9 {\nBATTLE\nA 0 0 90\nB 0 50 0\n1 A SHOOT; TURN 90; MOVE\nEND\n}";

async function stateOf(page) {
  const texts = ["#picker :checked", "#clock", "[aria-current] .text"].map((it) => textOf(page, it));
  return Promise.all([...texts, isDark(page)]);
}

replayTests((replay) => {
  test("a reload, a copy and Back all show the same", () =>
    replay({ script }, async (page) => {
      await page.selectOption("#picker", { index: 7 });
      await seek(page, 20);
      await page.click("#theme");
      await untilAddress(page, "#case-8&time=3.33&theme=dark");
      const state = ["Case 8 · A wins · A against B", "3 1/3 s", "A stops at the wall at (0, 0)", true];
      const address = await page.evaluate(() => location.href);

      await page.reload();
      assert.deepEqual(await stateOf(page), state);
      assert.equal(await page.evaluate(() => location.href), address);

      const copy = await page.context().newPage();
      await copy.goto(address);
      assert.deepEqual(await stateOf(copy), state);
      await copy.close();

      await page.goto("about:blank");
      await goBack(page);
      await page.locator("#player").waitFor();
      assert.deepEqual(await stateOf(page), state);
    }));

  test("an address that is typed is followed, and Back undoes that", () =>
    replay({ script, hash: "#case-3&time=2" }, async (page) => {
      const before = await stateOf(page);
      await page.evaluate(() => (location.hash = "case-5&time=1&event=3"));
      await page.getByRole("timer").getByText("1 s").waitFor();
      const shot = "A SHOOT: a shot is fired up from (0, 0)";
      assert.deepEqual(await stateOf(page), ["Case 5 · A wins · A against B", "1 s", shot, false]);
      await goBack(page);
      await page.getByRole("timer").getByText("2 s").waitFor();
      assert.deepEqual(await stateOf(page), before);
    }));

  test("one order among those of a second is kept", () =>
    replay({ script }, async (page) => {
      await press(page, "ArrowDown", "ArrowDown");
      await untilAddress(page, "#time=1&event=4");
      await page.reload();
      assert.equal(await textOf(page, "[aria-current] mark"), "TURN 90");
    }));

  test("a senseless address shows the first battle's start", () =>
    replay({ script, hash: "#case-99%&time=soon&event=-1&theme=%3Cb%3E" }, async (page) => {
      const start = ["Case 1 · A wins · A against B", "0 s", "B starts at (0, 50) facing right", false];
      assert.deepEqual(await stateOf(page), start);
    }));

  test("a key that is held does not flood the browser with addresses", () =>
    replay({ script: "A 0 0 0\n100 A STOP" }, async (page) => {
      await page.evaluate(async () => {
        for (let repeat = 0; repeat < 300; repeat += 1) {
          await document.body.dispatchEvent(
            new KeyboardEvent("keydown", { key: "ArrowRight", bubbles: true }),
          );
        }
      });
      await untilAddress(page, "#time=50");
    }));
});
