// The pages on a phone, upright and on its side.

import assert from "node:assert/strict";
import { test } from "node:test";

import * as support from "./support.js";

const { PHONE_ON_ITS_SIDE, UPRIGHT_PHONE, boxesOf, click, outOfReach, overlaps, press } = support;

const CONTROLS =
  "header :is(a, button, select), .controls :is(button, select, input), .toolbar > :not(h2)";

async function assertAllInReach(page, viewport) {
  const size = () => [document.documentElement.scrollWidth, document.documentElement.scrollHeight];
  assert.deepEqual(await page.evaluate(size), [viewport.width, viewport.height]);
  assert.deepEqual(await outOfReach(page, CONTROLS, "body"), []);
  assert.deepEqual(overlaps(await boxesOf(page, `${CONTROLS}, #clock, h1`)), []);
  assert.deepEqual(await outOfReach(page, "#grid .wall", ".stage", 150), []);
  assert.deepEqual(await outOfReach(page, "#log", "body", 80), []);
  const isCut = (all) => all.some((it) => it.scrollWidth > it.clientWidth);
  assert.equal(await page.locator("h1, #log, .card").evaluateAll(isCut), false);
}

support.replayTests((replay) => {
  for (const viewport of [UPRIGHT_PHONE, PHONE_ON_ITS_SIDE]) {
    const screen = `${viewport.width} × ${viewport.height}`;

    test(`at ${screen} the longest contest battle is all in reach, with large buttons`, () => {
      const script = support.rbc(["gen", "battle", "--size", "max", "--cases", "2", "--seed", "3"]);
      return replay({ script, name: "the-longest-battle.in", viewport }, async (page) => {
        await press(page, "h");
        await assertAllInReach(page, viewport);
        assert.deepEqual(await outOfReach(page, ".buttons button, #speed", "body", 44), []);
        assert.deepEqual(await outOfReach(page, "[aria-current] button", "#log"), []);
        await click(page, "Result and tanks");
        assert.deepEqual(await outOfReach(page, "#verdict", "#summary", 10), []);
      });
    });

    test(`at ${screen} long names and times push nothing out of reach`, () => {
      const long = "W".repeat(64);
      const battle = `BATTLE\n${long} 120 0 90\nB 120 50 0\n999999990 ${long} SHOOT\nEND\n`;
      const settings = { script: battle + battle, name: `${"W".repeat(30)}.rbc`, viewport };
      return replay(settings, async (page) => {
        await press(page, "h");
        await assertAllInReach(page, viewport);
      });
    });

    test(`at ${screen} a league's game is all in reach`, () => {
      const league = ["battle", "hunter", "sitter", "--games", "2"];
      return replay({ league, viewport }, async (page) => {
        assert.deepEqual(await outOfReach(page, "#pairs a", "body"), []);
        await page.locator("#pairs a").first().click();
        await page.locator("#player").waitFor();
        await assertAllInReach(page, viewport);
      });
    });
  }
});
