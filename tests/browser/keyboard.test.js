// Who gets a key, and whether the pages serve those who have no mouse or cannot see.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { assertAccessible } from "./browsers.js";
import {
  UPRIGHT_PHONE,
  click,
  isDark,
  press,
  replayTests,
  stopTime,
  tabTo,
  textOf,
} from "./support.js";

const script = readFileSync(new URL("ambush.rbc", import.meta.url), "utf8").repeat(2);

const isPlaying = (page) => page.getByRole("button", { name: "Pause" }).isVisible();

replayTests((replay) => {
  test("after a click on a button, Space plays and does not repeat it", () =>
    replay({ script }, async (page) => {
      await stopTime(page);
      for (const control of ["#step-on", "#theme", ".hit-mark >> nth=0", ".hit button >> nth=0"]) {
        await page.click(control);
        const state = async () => [await textOf(page, "#clock"), await isDark(page)];
        const before = await state();
        await press(page, "Space");
        assert.ok(await isPlaying(page), control);
        await press(page, "Space");
        assert.deepEqual([await isPlaying(page), await state()], [false, before], control);
      }
    }));

  test("after a choice with the mouse, the arrows step and Space plays", () =>
    replay({ script }, async (page) => {
      await stopTime(page);
      for (const list of ["#picker", "#speed", "#tank-filter"]) {
        const chosen = await page.inputValue(list);
        for (const key of ["ArrowDown", "Space"]) {
          await click(page, "Start");
          // A real click would open the browser's own menu, which a test cannot reach.
          await page.dispatchEvent(list, "pointerdown");
          await page.focus(list);
          await press(page, key);
          const effect = key === "Space" ? "#play.playing" : ".order[aria-current]";
          assert.ok(await page.isVisible(effect), `${key} after ${list}`);
          assert.equal(await page.inputValue(list), chosen);
        }
      }
    }));

  test("the keyboard alone works every control", () =>
    replay({ script }, async (page) => {
      await tabTo(page, "#picker");
      await press(page, "ArrowDown");
      assert.equal(await textOf(page, "#title"), "battle.rbc:22");
      await press(page, "ArrowLeft");
      assert.equal(await textOf(page, "#title"), "battle.rbc:22");
      await tabTo(page, "#theme");
      await press(page, "Space");
      assert.ok(await isDark(page));
      await tabTo(page, "#step-on");
      await press(page, "Space", "Enter");
      assert.deepEqual([await textOf(page, "#clock"), await isPlaying(page)], ["1/3 s", false]);
      await tabTo(page, "#kind-filter");
      await press(page, "ArrowDown");
      assert.equal(await page.locator(".entry").count(), 2);
      await tabTo(page, "#log");
      await press(page, "ArrowDown", "Tab", "Enter");
      assert.equal(await textOf(page, "[aria-current] .place"), "line 30");
    }));

  test("a button that was clicked is the keyboard's again once Tab leads to it", () =>
    replay({ script }, async (page) => {
      await page.click("#step-on");
      await press(page, "Tab", "Shift+Tab", "Space");
      assert.deepEqual([await textOf(page, "#clock"), await isPlaying(page)], ["1/3 s", false]);
    }));

  for (const theme of ["light", "dark"]) {
    const hash = `#theme=${theme}`;

    test(`a replay passes axe-core in ${theme}`, () =>
      replay({ script, hash }, async (page) => {
        for (const key of ["ArrowDown", "h", "End"]) {
          await press(page, key);
          await assertAccessible(page);
        }
        await page.setViewportSize(UPRIGHT_PHONE);
        await assertAccessible(page);
        await click(page, "Result and tanks");
        await assertAccessible(page);
      }));

    test(`a league passes axe-core in ${theme}`, () => {
      const files = { "oops.rbc": 'PRINT "hello"\nWAIT 2\nPRINT 1 / 0' };
      const league = ["battle", "oops.rbc", "hunter", "sitter", "--games", "2"];
      return replay({ files, league, hash }, async (page) => {
        await assertAccessible(page);
        await page.getByRole("link", { name: "Watch that game" }).click();
        await page.locator("#player").waitFor();
        await assertAccessible(page);
      });
    });
  }
});
