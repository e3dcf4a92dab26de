// Hits are always told, can be told apart, and lead to their orders.

import assert from "node:assert/strict";
import { test } from "node:test";

import * as support from "./support.js";

const { UPRIGHT_PHONE, boxesOf, click, drawing, overlaps, press, seek, textOf, textsOf } = support;

const DUEL = "Ant 0 0 90\nBee 0 40 0\n1 Ant SHOOT\n";
const HIT = "Bee is hit at (0, 40) by Ant's shot of 1 s (line 3)";

/** Each of so many lanes has a hit at 1 s. */
const volley = (lanes) =>
  `FOR $i IN 1 TO ${lanes} {
     TANK "A{$i}" 0 ($i * 10 - 10) 0
     TANK "B{$i}" 20 ($i * 10 - 10) 0
   }
   FOR $i IN 1 TO ${lanes} {
     LET $tank = "A{$i}"
     $tank SHOOT
   }
   WAIT 3`;

const told = (page) =>
  Promise.all([textsOf(page, "#caption p"), textOf(page, "[aria-current] .text")]);

support.replayTests((replay) => {
  test("an order in the instant of a hit does not hide it", () =>
    replay({ script: `${DUEL}3 Ant STOP\n5 Ant STOP` }, async (page) => {
      await seek(page, 18);
      assert.deepEqual(await told(page), [[`3 s · ${HIT}`], HIT]);
      await press(page, "ArrowRight");
      assert.deepEqual(await told(page), [[`3 s · ${HIT}`], HIT]);
      await press(page, "ArrowLeft", "ArrowDown");
      const order = "Ant STOP: stops at (0, 0)";
      assert.deepEqual(await told(page), [[`3 s · ${HIT}`, `3 s · ${order}`], order]);
    }));

  test("a hit that ends the battle is told with the result", () =>
    replay({ script: `${DUEL}3 Ant STOP` }, async (page) => {
      await press(page, "End");
      const verdict = "Ant wins · Ant is the only tank alive";
      assert.deepEqual(await told(page), [[`3 s · ${HIT}`, verdict], HIT]);
    }));

  test("the hits of one instant are all told, and each has its own mark", () =>
    replay({ script: volley(3), viewport: UPRIGHT_PHONE }, async (page) => {
      await press(page, "h");
      assert.equal(await textOf(page, "#caption"), "1 s · B1, B2 and B3 are hit");
      assert.equal((await drawing(page)).wrecks.length, 3);
      assert.deepEqual(overlaps(await boxesOf(page, ".hit-mark")), []);
      for (const lane of [3, 1, 2]) {
        await page.locator(".hit-mark").nth(lane - 1).click();
        assert.match(await textOf(page, "[aria-current] .text"), new RegExp(`^B${lane} is hit`));
      }
    }));

  test("more hits than there is room for share a mark, which leads to each in turn", () =>
    replay({ script: volley(13), viewport: UPRIGHT_PHONE }, async (page) => {
      assert.deepEqual(overlaps(await boxesOf(page, ".hit-mark")), []);
      const reached = new Set();
      for (const mark of await page.locator(".hit-mark").all()) {
        for (let left = Number((await mark.textContent()) || 1); left > 0; left -= 1) {
          await mark.click();
          reached.add(await textOf(page, "[aria-current] .text"));
        }
      }
      assert.equal(reached.size, 13);
      await page.setViewportSize({ width: 1280, height: 720 });
      await page.locator(".hit-mark").nth(12).waitFor();
    }));

  test("one click leads from a hit to its order, a thousand rows away and filtered out", () =>
    replay({ script: `${DUEL}WAIT 1\nREPEAT 1000 { Ant STOP }` }, async (page) => {
      await page.selectOption("#kind-filter", "Hits");
      await click(page, "Go to Ant's order at 1 s");
      assert.equal(await textOf(page, "[aria-current] code"), "1 Ant SHOOT");
      assert.equal(await textOf(page, "#clock"), "1 s");
      assert.deepEqual(await support.outOfReach(page, "[aria-current]", "#log"), []);
    }));
});
