// The language of the replay and of a league's page.

import assert from "node:assert/strict";
import { test } from "node:test";

import { assertNoEnglish, replayTests, textOf } from "./support.js";

const script = "Ant 0 0 90\nBee 0 50 0\n1 Ant SHOOT\n";

replayTests((open) => {
  test("a replay follows the browser, and its switch changes every sentence", () =>
    open({ script, locale: "zh-CN" }, async (page) => {
      await page.locator("html[lang=zh-CN]").waitFor();
      assert.match(await textOf(page, "#player"), /Bee 在 \(0, 50\) 被 Ant/);
      await assertNoEnglish(page);
      await page.click("#language");
      await page.getByText("Bee is hit at").first().waitFor();
      assert.doesNotMatch(await textOf(page, "#player"), /\p{Script=Han}/u);
    }));

  test("a league's page can be switched to Chinese", () =>
    open({ league: ["battle", "hunter", "sitter", "--games", "2"] }, async (page) => {
      await page.click("#language");
      await page.getByText("名次").waitFor();
      await assertNoEnglish(page);
    }));
});
