// No screen of any page has text that is cut off or that overlaps, in either language.

import assert from "node:assert/strict";
import { test } from "node:test";

import { inspectorOf, SCREENS } from "../clipping.js";
import { boxesOf, press, replayTests } from "../support.js";
import { drop, enter, inEachPlayground, openFiles, resultOf, run, settled } from "./support.js";

const NAMES = ["Antelope", "Buffalo", "Cheetah", "Dolphin", "Elephant", "Flamingo"];
const SIX_HITS = [
  ...NAMES.map((name, index) => `${name} ${20 + 60 * (index % 2)} ${20 * (index >> 1)} ${180 * (index % 2)}`),
  ...NAMES.map((name) => `0 ${name} SHOOT`),
].join("\n");
const BOTS = { "2027001_张三丰.rbc": "$me SHOOT", "a_bot_with_a_long_name.rbc": "", "oops.rbc": "PRINT 1 / 0" };

const nameOf = ({ locale, viewport }) => `${viewport.width} px in ${locale}`;

replayTests((open) => {
  for (const screen of SCREENS) {
    test(`a replay and a league can be read at ${nameOf(screen)}`, async () => {
      await open({ script: SIX_HITS, ...screen }, async (page) => {
        const { inspect, faults } = inspectorOf(page, screen);
        await inspect("replay");
        await press(page, "End");
        await inspect("six-hits");
        assert.deepEqual(faults, []);
      });
      await open({ files: BOTS, league: ["battle", ".", "hunter"], ...screen }, async (page) => {
        const { inspect, faults } = inspectorOf(page, screen);
        await inspect("league");
        await page.locator("#pairs a").first().click();
        await page.locator("#player").waitFor();
        await press(page, "h");
        await inspect("league-game");
        assert.deepEqual(faults, []);
      });
    });
  }
});

inEachPlayground((visit) => {
  for (const screen of SCREENS) {
    test(`the playground can be read at ${nameOf(screen)}`, () =>
      visit(async (page) => {
        const { inspect, faults } = inspectorOf(page, screen);
        await inspect("welcome");
        await run(page);
        await page.press("#player", "h");
        await inspect("run");
        await openFiles(page, { "a-long-name-of-a-task.rbc": "Tiger 0 0 0\n0 Tigre SHOOT\nLET $n = [1, 2] + 3" });
        await run(page);
        await inspect("errors");
        await page.click("#help");
        await page.locator("dialog .output").waitFor();
        await inspect("help");
        await press(page, "Escape");
        for (const menu of ["examples", "file"]) {
          await page.click(`#${menu}-button`);
          await inspect(menu);
          await press(page, "Escape");
        }

        await page.click("nav a[href='#prompt']");
        await enter(page, "A 0 0 90");
        await page.locator("#player").waitFor();
        await page.waitForFunction(() => document.querySelector("#entry").getBoundingClientRect().bottom <= innerHeight + 1);
        await inspect("prompt");
        await page.click("#start-fight");
        await page.locator("#pads:enabled").waitFor();
        await settled(page);
        await inspect("fight");
        await page.click("#watch");
        await inspect("fight-replay");

        await page.click("nav a[href='#check']");
        await inspect("check");
        await resultOf(page, "check", () => page.click("#check-example"));
        await inspect("verdict");
        await drop(page, "#input-field", "a.in", "2 1\nA 0 0 0\nB 10 0 0\n0 A SHOTT\n0 0\n");
        await page.locator("#check-output:empty").waitFor({ state: "attached" });
        await resultOf(page, "check");
        await inspect("malformed");
        assert.deepEqual(faults, []);
        assert.ok((await boxesOf(page, "body"))[0].right <= screen.viewport.width);
      }, screen));
  }
});
