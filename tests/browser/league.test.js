// The page of `rbc league`.

import assert from "node:assert/strict";
import { test } from "node:test";

import { drawing, goBack, isDark, press, replayTests, textOf, textsOf, untilAddress } from "./support.js";

const TO_THE_CENTRE = `
IF x($me) < 60 { $me TURN 0 - facing($me) } ELSE { $me TURN 180 - facing($me) }
$me MOVE
WAIT 1
$me STOP`;
const bots = { "centre.rbc": TO_THE_CENTRE, "idle.rbc": "", "oops.rbc": "WAIT 2\nPRINT 1 / 0" };
const league = ["battle", ".", "--games", "2"];

function gridOf(page) {
  const cellsOf = (rows) => rows.map((row) => Array.from(row.cells, (cell) => cell.textContent));
  return page.locator("#pairs tr").evaluateAll(cellsOf);
}

function titled(page, title) {
  return page.getByRole("heading", { name: `rbc ${title}` }).waitFor();
}

replayTests((open, browser) => {
  test("a pair's score opens its games, and Back returns to the tables", () =>
    open({ files: bots, league }, async (page) => {
      assert.deepEqual(await gridOf(page), [
        ["", "centre", "idle", "oops"],
        ["centre", "", "1.00", "1.00"],
        ["idle", "0.00", "", "1.00"],
        ["oops", "0.00", "0.00", ""],
      ]);
      await page.getByTitle("idle against centre").click();
      await titled(page, "centre against idle, game 1");
      assert.equal(await textOf(page, "#verdict"), "centre wins");
      assert.match(await textOf(page, "#reason"), /^both survive.*centre/);
      assert.deepEqual(await page.locator("#roster bdi").allTextContents(), ["centre", "idle"]);
      await press(page, "End");
      assert.equal(await textOf(page, ".winner title"), "centre");

      await page.selectOption("#picker", "Game 2 · centre wins");
      await titled(page, "idle against centre, game 2");
      await goBack(page);
      await titled(page, "Tank league of 3 bots");
      assert.ok(await page.locator("#player").isHidden());
      assert.match(await textOf(page, "#command"), /^rbc league battle \S*centre.rbc \S*idle.rbc/);
    }));

  test("the address keeps the game, the moment and the theme", () =>
    open({ files: bots, league, hash: "#1-1" }, async (page) => {
      await page.locator("#player").waitFor();
      await page.click("#theme");
      await press(page, "]");
      await page.getByRole("heading", { name: "game 2" }).waitFor();
      await press(page, "ArrowRight", "ArrowRight");
      await untilAddress(page, "#1-2&time=0.33&theme=dark");
      const assertKept = async () => {
        await page.locator("#player").waitFor();
        assert.match(await textOf(page, "#picker :checked"), /^Game 2/);
        assert.deepEqual([await textOf(page, "#clock"), await isDark(page)], ["1/3 s", true]);
      };
      await page.reload();
      await assertKept();
      await press(page, "Escape");
      await untilAddress(page, "#theme=dark");
      await titled(page, "Tank league of 3 bots");
      await goBack(page);
      await assertKept();
    }));

  test("the keys alone lead to a game and back", () =>
    open({ files: bots, league }, async (page) => {
      await press(page, "Tab", "Tab", "Tab", "Tab", "ArrowDown");
      assert.match(await textOf(page, "#pair"), /^oops against idle: 0.000 .*faults 2/);
      await press(page, "Enter");
      await titled(page, "idle against oops, game 1");
      await press(page, "End");
      assert.equal(await textOf(page, "#clock"), "2 s");
      assert.match(await textOf(page, "#caption"), /^idle wins · oops has a fault: .* in line 2$/);
      await press(page, "Escape");
      await titled(page, "Tank league of 3 bots");
      await press(page, "ArrowLeft");
      assert.match(await textOf(page, "#pair"), /^oops against centre/);
    }));

  const skip = browser === "firefox" && "its motion is always reduced";
  test("a game plays at once, and the tables come back where they were left", { skip }, () => {
    const viewport = { width: 400, height: 400 };
    return open({ files: bots, league, viewport, reducedMotion: "no-preference" }, async (page) => {
      const score = page.getByTitle("idle against oops");
      await score.scrollIntoViewIfNeeded();
      const before = await score.boundingBox();
      await score.click();
      await page.locator("#caption .verdict").waitFor();
      await page.getByRole("link", { name: "Back to the tables" }).click();
      await score.waitFor();
      assert.deepEqual(await score.boundingBox(), before);
    });
  });

  test("names, prints and faults stay text", () => {
    const [name, text] = ["<img src=x>&lt;", "</script><b>"];
    const files = { [`${name}.rbc`]: `PRINT "${text}"\nPRINT 1 / 0 # ${text}` };
    return open({ files, league: ["battle", ".", "sitter", "--sources"] }, async (page) => {
      assert.equal(await textOf(page, "#standings .faulty th"), name);
      assert.ok((await textOf(page, "#faults pre")).includes(`PRINT 1 / 0 # ${text}`));
      await page.getByRole("link", { name: "Watch that game" }).click();
      assert.equal(await textOf(page, ".entry.print .text"), `${name} prints: ${text}`);
      await press(page, " ");
      assert.equal((await drawing(page)).tanks.length, 2);
      assert.equal(await page.locator("img, b").count(), 0);
    });
  });

  test("one bot against many has one column", () => {
    const words = ["battle", "idle.rbc", "--against", "oops.rbc", "centre.rbc"];
    return open({ files: bots, league: words }, async (page) => {
      assert.deepEqual(await gridOf(page), [["", "idle"], ["centre", "0.00"], ["oops", "1.00"]]);
    });
  });

  test("on a phone a class's grid scrolls under its names, and the page does not", () => {
    const names = Array.from({ length: 40 }, (_, bot) => `${"W".repeat(40)}${bot}.rbc`);
    const files = Object.fromEntries(names.map((name) => [name, "1 / 0"]));
    const settings = { files, league, viewport: { width: 360, height: 640 } };
    return open(settings, async (page) => {
      assert.equal(await page.locator("#pairs a[href]").count(), 40 * 39);
      await page.locator("#pairs a").last().focus();
      assert.ok((await page.evaluate(() => document.documentElement.scrollWidth)) <= 360);
      const { x } = await page.locator("#pairs tbody th").last().boundingBox();
      assert.ok(x >= 0, `the name is at ${x}`);
      assert.equal(new Set(await textsOf(page, "#pairs thead th")).size, 40);
      const isCut = (name) => name.scrollWidth > name.clientWidth;
      assert.equal(await page.locator("#pairs tbody bdi").last().evaluate(isCut), false);
    });
  });

  test("a league of tournaments has tables and no player", () => {
    const files = { "paper.rbc": "WHILE TRUE { throw(paper) }" };
    return open({ files, league: ["tournament", ".", "stone"] }, async (page) => {
      assert.deepEqual((await gridOf(page))[2], ["stone", "-1000", ""]);
      assert.equal(await page.locator("#player, #pairs [href]").count(), 0);
    });
  });
});
