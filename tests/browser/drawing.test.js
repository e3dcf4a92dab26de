// What the field shows.

import assert from "node:assert/strict";
import { test } from "node:test";

import { drawing, press, replayTests, seek, textOf } from "./support.js";

const RANDOM_BATTLE = `
BATTLE
FOR $i IN 0 TO 9 { TANK "T{$i}" ($i * 10) (random(0, 12) * 10) (random(0, 3) * 90) }
REPEAT 30 {
  FOR $tank IN tanks() {
    LET $roll = random(0, 5)
    IF $roll < 2 { $tank MOVE }
    IF $roll == 2 { $tank STOP }
    IF $roll == 3 { $tank SHOOT }
    IF $roll > 3 { $tank TURN choose([90, 180, 270]) }
  }
  LET $poses = []
  FOR $tank IN tanks() { $poses = $poses + [[x($tank), y($tank), facing($tank)]] }
  PRINT [$poses, shots()]
  WAIT 1
}
END QUIET`;

replayTests((replay) => {
  test("a shot and a tank close in and meet at a third of a second", () =>
    replay({ script: "Ant 0 30 0\nBee 70 30 180\nAnt SHOOT\nBee MOVE" }, async (page) => {
      const ant = [0, 30, 0];
      assert.deepEqual(await drawing(page), { tanks: [ant, [70, 30, 180]], wrecks: [], shots: [] });
      assert.deepEqual(await page.locator(".label").allTextContents(), ["Ant", "Bee"]);

      await seek(page, 13);
      assert.equal(await textOf(page, "#clock"), "2 1/6 s");
      const closing = { tanks: [ant, [48.33, 30, 180]], wrecks: [], shots: [[43.33, 30, 0]] };
      assert.deepEqual(await drawing(page), closing);
      assert.equal(await page.locator(".flame:visible").count(), 0);

      await seek(page, 14);
      assert.deepEqual(await drawing(page), { tanks: [ant], wrecks: [[46.67, 30, 180]], shots: [] });
      assert.equal(await page.locator(".flame:visible").count(), 1);
      assert.match(await textOf(page, "#roster li:last-child"), /^Bee hit at 2 1\/3 s$/);

      await press(page, "End");
      assert.equal(await textOf(page, "#caption"), "Ant wins · Ant is the only tank alive");
      assert.equal(await textOf(page, ".winner title"), "Ant");

      await seek(page, 13);
      assert.deepEqual(await drawing(page), closing);
    }));

  test("the orders of one second are shown one by one", () =>
    replay({ script: "A 50 50 0\n2 A TURN 90; SHOOT; TURN 180" }, async (page) => {
      const seen = [];
      for (let order = 0; order < 3; order += 1) {
        await press(page, "ArrowDown");
        const { tanks, shots } = await drawing(page);
        seen.push([await textOf(page, "[aria-current] mark"), tanks[0][2], shots]);
      }
      assert.deepEqual(seen, [
        ["TURN 90", 90, []],
        ["SHOOT", 90, [[50, 50, 90]]],
        ["TURN 180", 270, [[50, 50, 90]]],
      ]);
    }));

  test("each second of a random battle is drawn as the engine has it", () =>
    replay({ script: RANDOM_BATTLE }, async (page, { output }) => {
      const states = output().trim().split("\n").map((line) => JSON.parse(line));
      assert.ok(states.length === 30 && states.at(-1)[0].length < 10, "some tank is hit");
      const asSet = (poses) => new Set(poses.map(String));
      const isLeaving = ([x, y, facing]) => [x === 120, y === 120, x === 0, y === 0][facing / 90];
      for (const [second, [tanks, shots]] of states.entries()) {
        await seek(page, second * 6);
        const drawn = await drawing(page);
        assert.deepEqual(drawn.tanks, tanks, `tanks at ${second} s`);
        // A seek goes past the events of its time, and so past a shot's leaving the field.
        const staying = shots.filter((shot) => !isLeaving(shot));
        assert.deepEqual(asSet(drawn.shots), asSet(staying), `shots at ${second} s`);
      }
    }));

  test("169 long names each fit above their own tank", () => {
    const tank = `TANK "${"坦克".repeat(30)}{$i}" ($i % 13 * 10) ($i / 13 * 10) 0`;
    return replay({ script: `FOR $i IN 0 TO 168 { ${tank} }` }, async (page) => {
      const widths = await page.$$eval(".label text", (all) => all.map((it) => it.getBBox().width));
      assert.equal(widths.length, 169);
      assert.ok(widths.every((width) => width > 0 && width <= 10));
    });
  });

  test("a battle with no tanks plays", () =>
    replay({ script: "BATTLE\nEND" }, async (page) => {
      await press(page, "ArrowDown", "ArrowUp", "h", "ArrowRight", "Space", "End");
      assert.equal(await textOf(page, "#caption"), "NO WINNER! · no tank took part");
    }));
});
