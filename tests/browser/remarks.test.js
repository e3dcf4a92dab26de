// The pages lead to what went wrong, and say what they cannot show.

import assert from "node:assert/strict";
import { test } from "node:test";

import { press, rbc, replayTests, textOf, textsOf } from "./support.js";

const TWO_SHOTS = "A 0 0 90\nB 0 40 0\nA SHOOT\nA SHOOT\nEND\n";

replayTests((open) => {
  test("a link to a missing case, and H without a hit, get a word", () =>
    open({ script: "A 0 0 0\nWAIT 3", hash: "#case-7&time=2" }, async (page) => {
      assert.match(await textOf(page, "#remark"), /does not have/);
      assert.equal(await textOf(page, "#clock"), "0 s");
      await press(page, "h");
      assert.match(await textOf(page, "#remark"), /No tank is hit/);
    }));

  test("a reload straight after quick steps comes back to the same moment", () =>
    open({ script: TWO_SHOTS }, async (page) => {
      await press(page, "ArrowRight", "ArrowRight", "ArrowRight");
      await page.reload();
      assert.equal(await textOf(page, "#clock"), "1/2 s");
    }));

  test("a case says who played, and the links of a hit have their lines", () =>
    open({ script: TWO_SHOTS + TWO_SHOTS.replaceAll("B", "C") }, async (page) => {
      const labels = ["Case 1 · A wins · A against B", "Case 2 · A wins · A against C"];
      assert.deepEqual(await textsOf(page, "#picker option"), labels);
      assert.deepEqual(await textsOf(page, ".entry.hit .place"), ["line 3", "line 4"]);
    }));

  test("a browser without the page's colours gets a message", () =>
    open({ script: TWO_SHOTS }, async (page) => {
      const message = await page.evaluate(() => {
        const [sheet] = document.styleSheets;
        const { cssRules } = [...sheet.cssRules].find((it) => it.conditionText?.includes("light-dark"));
        for (const { cssText } of cssRules) sheet.insertRule(cssText, sheet.cssRules.length);
        return getComputedStyle(document.body, "::before").content;
      });
      assert.match(message, /Chrome or Edge 123.*本页面/);
      assert.ok(await page.locator("#field").isHidden());
    }));

  test("a large league lists each game, and a score leads to that bot's first loss", () => {
    const files = Object.fromEntries(Array.from({ length: 33 }, (_, index) => [`${index}.rbc`, ""]));
    const json = rbc(["league", "battle", "hunter", "wanderer", "--games", "8", "--results", "--format", "json"]);
    const { games } = JSON.parse(json.trim().split("\n").at(-1));
    const lost = games.flatMap((game, index) => (game === "lost" ? index + 1 : []));
    assert.ok(lost[0] > 1, "the first loss must not be the first game");
    return open({ files, league: ["battle", ".", "hunter", "wanderer", "--games", "8"] }, async (page) => {
      await page.getByTitle("hunter against wanderer").focus();
      assert.equal((await textsOf(page, "#games p"))[0], `Games lost: ${lost.join(" ")}`);
      await press(page, "Enter");
      await page.getByRole("heading", { name: `game ${lost[0]}` }).waitFor();
      assert.equal(await textOf(page, "#verdict"), "wanderer wins");
    });
  });
});
