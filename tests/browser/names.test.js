// The names on the field.

import assert from "node:assert/strict";
import { test } from "node:test";

import { UPRIGHT_PHONE, boxesOf, overlaps, press, replayTests, seek, textsOf } from "./support.js";

/** Firefox counts a text's outline into its box on the screen, so this measures the letters. */
function nameBoxes(page) {
  return page.locator(".label text").filter({ visible: true }).evaluateAll((all) =>
    all.map((text) => {
      const [{ x, y, width, height }, { a, d, e, f }] = [text.getBBox(), text.getScreenCTM()];
      return new DOMRect(a * x + e, d * y + f, a * width, d * height).toJSON();
    }),
  );
}

replayTests((replay) => {
  for (const viewport of [UPRIGHT_PHONE, { width: 1280, height: 720 }]) {
    test(`neighbours' names cover no name, tank or shot, ${viewport.width} px wide`, () => {
      const script = `
        FOR $i IN 0 TO 8 { TANK "Neighbour{$i}" ($i % 3 * 10 + 50) ($i / 3 * 10 + 50) 90 }
        Gunner 0 80 0
        Gunner SHOOT
        Neighbour7 SHOOT`;
      return replay({ script, viewport }, async (page) => {
        for (let time = 0; time <= 27; time += 3) {
          await seek(page, time);
          const names = await nameBoxes(page);
          assert.equal(names.length, 10);
          const others = await boxesOf(page, ".shot circle, .tank .cross");
          assert.deepEqual(overlaps(names, [...names, ...others]), [], `at ${time} sixths`);
        }
      });
    });
  }

  test("long names that differ anywhere stay different", () => {
    const long = "第一装甲师坦克";
    const names = ["甲", "乙", `甲${long}丙`, `甲${long}丁`].map((part) => long + part + long);
    const script = names.map((name, at) => `TANK "${name}" ${at * 30} 50 0`).join("\n");
    return replay({ script }, async (page) => {
      await press(page, "End");
      assert.equal(new Set(await textsOf(page, ".label text")).size, 4);
      assert.deepEqual(await textsOf(page, "#roster bdi"), names);
    });
  });
});
