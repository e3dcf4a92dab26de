// The playground in Chinese.

import assert from "node:assert/strict";
import { test } from "node:test";

import { assertNoEnglish } from "../support.js";
import { editorText, inEachPlayground, openFiles, shows, showsFile } from "./support.js";

inEachPlayground((visit) => {
  test("a Chinese browser gets Chinese, and the switch keeps the files", () =>
    visit(
      async (page) => {
        await openFiles(page, { "a.rbc": "甲 0 0 90\n乙 SHOOT" });
        await page.click("#run");
        await shows(page, "#problems", "没有名为");
        await page.locator("nav a").nth(1).click();
        await shows(page, "#opponent", "sitter");
        await page.click("#start-fight");
        await shows(page, "body", "到中心的距离总和");
        await assertNoEnglish(page);
        await page.locator("nav a").first().click();
        await page.click("#language");
        await shows(page, "#problems", "no tank is named");
        await showsFile(page, "a.rbc");
        assert.equal(await editorText(page), "甲 0 0 90\n乙 SHOOT");
      },
      { locale: "zh-CN" },
    ));
});
