// The list of orders and events.

import assert from "node:assert/strict";
import { test } from "node:test";

import { click, press, replayTests, textOf, textsOf } from "./support.js";

const script = "A 0 0 90\nB 0 40 0\nC 50 0 0\nD 70 0 180\nC MOVE\nD MOVE\n1 A SHOOT; STOP\n2 C STOP";

/** The first three words of each row. */
async function listed(page) {
  const texts = await textsOf(page, ".entry .text");
  return texts.map((text) => text.split(/:? /, 3).join(" "));
}

replayTests((replay) => {
  test("every row shows its time", () =>
    replay({ script }, async (page) => {
      const isSeen = (time) =>
        time.checkVisibility({ opacityProperty: true, visibilityProperty: true });
      const times = await page.locator(".entry .time").all();
      assert.equal(times.length, (await listed(page)).length);
      for (const time of times) assert.ok(await time.evaluate(isSeen));
    }));

  test("a tank's rows include the hits that it makes and the tanks that it meets", () =>
    replay({ script }, async (page) => {
      await page.selectOption("#tank-filter", "A");
      assert.deepEqual(await listed(page), ["A starts at", "A SHOOT a", "A STOP stops", "B is hit"]);
      await page.selectOption("#tank-filter", "D");
      assert.deepEqual(await listed(page), ["D starts at", "D MOVE moves", "C and D"]);
      await page.selectOption("#kind-filter", "Hits");
      assert.ok(await page.getByText("There is no such event.").isVisible());
    }));

  test("the steps from event to event keep to the listed ones", () =>
    replay({ script }, async (page) => {
      await page.selectOption("#tank-filter", "C");
      await page.selectOption("#kind-filter", "Orders");
      await click(page, "Next event");
      await click(page, "Next event");
      assert.equal(await textOf(page, "[aria-current] code"), "2 C STOP");
      await press(page, "ArrowUp");
      assert.equal(await textOf(page, "[aria-current] code"), "C MOVE");
    }));

  test("a long comment can be read whole", () => {
    const line = `A STOP # ${"so far ".repeat(60)}the end`;
    return replay({ script: `A 0 0 0\n${line}` }, async (page) => {
      assert.match(await textOf(page, ".order code"), /…$/);
      await click(page, "Whole line");
      assert.equal(await textOf(page, ".order code"), line);
    });
  });

  test("a long path stands in no row, only in its tooltip", () => {
    const path = "course/autumn/week-7/shared/gunnery.rbc";
    const settings = { script: `A 0 0 0\nB 20 0 0\nINCLUDE "${path}"`, files: { [path]: "A SHOOT" } };
    return replay(settings, async (page) => {
      assert.doesNotMatch(await textOf(page, "#log"), /shared/);
      assert.equal(await page.getByTitle(`${path}:1`).first().textContent(), "gunnery.rbc:1");
    });
  });

  test("what a bot prints is listed, with its line breaks", () => {
    const files = { "talker.rbc": `PRINT "ready"\nWAIT 1\nPRINT "${"x".repeat(490)}\\nfire"` };
    return replay({ script: 'A 0 0 0\nBOT A "talker.rbc"\nWAIT 3', files }, async (page) => {
      await page.selectOption("#kind-filter", "Prints");
      const prints = ["A prints: ready", `A prints: ${"x".repeat(490)}\nfire`];
      assert.deepEqual(await textsOf(page, ".entry .text"), prints);
      assert.deepEqual(await textsOf(page, ".entry .place"), ["talker.rbc:1", "talker.rbc:3"]);
    });
  });
});
