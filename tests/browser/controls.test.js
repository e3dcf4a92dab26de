// Moving through a battle, by mouse and by keyboard. Play runs on a fake clock.

import assert from "node:assert/strict";
import { test } from "node:test";

import { click, drawing, press, replayTests, stopTime, textOf } from "./support.js";

const DUEL = "BATTLE\nAnt 0 0 90\nBee 0 50 0\n1 Ant SHOOT\n6 Ant MOVE\nWAIT 2\nEND\n";

const clock = (page) => textOf(page, "#clock");

const TOUR = [
  ["Forward 1/6 second", "ArrowRight", "1/6 s"],
  ["Next event", "ArrowDown", "1 s"],
  ["Next event", "ArrowDown", "3 1/2 s"],
  ["Back 1/6 second", "ArrowLeft", "3 1/3 s"],
  ["Previous event", "ArrowUp", "1 s"],
  ["Start", "Home", "0 s"],
  ["Back 1/6 second", "ArrowLeft", "0 s"],
];

replayTests((replay) => {
  test("buttons and keys step and jump alike", () =>
    replay({ script: DUEL }, async (page) => {
      for (const [, key, time] of TOUR) {
        await press(page, key);
        assert.equal(await clock(page), time, key);
      }
      for (const [button, , time] of TOUR) {
        await click(page, button);
        assert.equal(await clock(page), time, button);
      }
    }));

  test("a click on an order or a hit goes to its time and lights it", () =>
    replay({ script: DUEL }, async (page) => {
      const lit = () => textOf(page, "[aria-current] .text");
      await page.getByText("Ant MOVE: moves").click();
      assert.deepEqual([await clock(page), await lit()], ["6 s", "Ant MOVE: moves up from (0, 0)"]);
      await page.locator(".hit-mark").click();
      assert.equal(await page.getByRole("slider").getAttribute("aria-valuetext"), "3 1/2 s of 8 s");
      assert.match(await lit(), /^Bee is hit at \(0, 50\)/);
    }));

  test("the timeline is dragged", () =>
    replay({ script: DUEL }, async (page) => {
      const { x, y, width } = await page.locator("#marks").boundingBox();
      await page.mouse.move(x, y);
      await page.mouse.down();
      await page.mouse.move(x + width * 0.75, y, { steps: 3 });
      assert.equal(await clock(page), "6 s");
    }));

  test("play is smooth, follows the speed, pauses on a sixth and stops at the end", () =>
    replay({ script: DUEL }, async (page) => {
      await stopTime(page);
      await press(page, "Space");
      await page.clock.runFor(2090);
      const [[, height]] = (await drawing(page)).shots;
      assert.ok(height > 20.5 && height < 23, `the shot at ${height} is between two sixths`);
      await click(page, "Pause");
      await page.clock.runFor(1000);
      assert.deepEqual((await drawing(page)).shots, [[0, 20, 90]]);

      await press(page, "+", "Space");
      await page.clock.runFor(1050);
      assert.equal(await clock(page), "4 s");
      await page.clock.runFor(3000);
      assert.equal(await clock(page), "8 s");
      await click(page, "Play");
      assert.equal(await clock(page), "0 s");
    }));

  test("a billion idle seconds take a moment to play and little of the timeline", () =>
    replay({ script: "Ant 0 0 90\nBee 0 40 0\n1000000000 Ant SHOOT" }, async (page) => {
      assert.equal(await page.getByRole("slider").getAttribute("max"), "24");
      await stopTime(page);
      await press(page, "Space");
      await page.clock.runFor(3080);
      await press(page, "Space");
      assert.equal(await clock(page), "1000000001 s");
      assert.deepEqual((await drawing(page)).shots, [[0, 20, 90]]);
    }));

  test("the lit row of a long list stays in sight", () =>
    replay({ script: "A 0 0 0\nREPEAT 3000 { A TURN 90 }\n1 A STOP" }, async (page) => {
      for (const key of ["End", "Home", "ArrowRight"]) {
        await press(page, key);
        await page.waitForFunction(() => {
          const row = document.querySelector("[aria-current]");
          const { left, top } = row.getBoundingClientRect();
          return row.contains(document.elementFromPoint(left + 5, top + 5));
        });
      }
      assert.equal(await textOf(page, "[aria-current] .text"), "A TURN 90: now faces right at (0, 0)");
    }));

  test("the picker changes the battle, and stops the one that was playing", () =>
    replay({ script: `${DUEL}Cat 10 20 180\nDog 30 40 270` }, async (page) => {
      const picker = page.getByRole("combobox", { name: "Battle" });
      const choices = await picker.locator("option").allTextContents();
      assert.deepEqual(choices, ["Case 1 · Ant wins · Ant against Bee", "Case 2 · no winner · Cat against Dog"]);
      await stopTime(page);
      await press(page, "Space");
      await picker.selectOption({ index: 1 });
      await page.clock.runFor(2000);
      assert.deepEqual([await clock(page), await textOf(page, "#title")], ["0 s", "battle.rbc:8"]);
      assert.deepEqual((await drawing(page)).tanks, [[10, 20, 180], [30, 40, 270]]);
      await press(page, "[");
      assert.equal(await textOf(page, "#verdict"), "Ant wins");
    }));
});
