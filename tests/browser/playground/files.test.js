// The user's text over reloads, in links, and to and from the disk.

import assert from "node:assert/strict";
import { test } from "node:test";

import { goBack } from "../support.js";
import {
  ADDRESS,
  chooseInMenu,
  downloadOf,
  drop,
  editorText,
  fragmentOf,
  inEachPlayground,
  openFiles,
  paste,
  run,
  shows,
  showsFile,
} from "./support.js";

const namesIn = (page) => page.locator("#file option").allTextContents();

async function typeAtStart(page, text) {
  await page.locator("#editor .cm-content").focus();
  await page.keyboard.press("Control+Home");
  await page.keyboard.type(text);
}

inEachPlayground((visit) => {
  test("text, file, view and theme survive a reload, and Back leads to the view before", () =>
    visit(async (page) => {
      await chooseInMenu(page, "Examples", "tour");
      await typeAtStart(page, "# mine\n");
      await page.click("#theme");
      await page.getByRole("link", { name: "Check my answer" }).click();
      await paste(page, "#input-editor", "START\n");
      await page.reload();
      assert.equal(await editorText(page, "#input-editor"), "START\n");
      assert.equal(await page.evaluate(() => document.documentElement.style.colorScheme), "dark");
      await goBack(page);
      await shows(page, "#editor", "# mine");
      assert.equal(await page.inputValue("#file"), "tour.rbc");
    }));

  test("a link carries a script with its bot, and overwrites nothing", () =>
    visit(async (page) => {
      await openFiles(page, {
        "main.rbc": 'A 0 0 90\nB 0 40 0\nBOT A "bot.rbc"',
        "bot.rbc": "$me SHOOT",
        "secret.rbc": "",
      });
      await chooseInMenu(page, "File", "Share as a link…");
      await shows(page, "dialog", "contains main.rbc, bot.rbc. ");
      const link = await page.inputValue("dialog input");
      await page.keyboard.press("Escape");
      await page.selectOption("#file", "bot.rbc");
      await typeAtStart(page, "# ");

      const other = await page.context().newPage();
      await other.goto(link);
      await showsFile(other, "copy-2/main.rbc");
      assert.equal(await other.evaluate(() => location.hash), "#edit");
      assert.equal((await run(other)).output, "A\n");
      await other.selectOption("#file", "bot.rbc");
      assert.equal(await editorText(other), "# $me SHOOT");
      await page.locator('#file option[value="copy-2/bot.rbc"]').waitFor({ state: "attached" });
    }));

  test("a link of the first format opens, also if it is pasted", () =>
    visit(async (page) => {
      await paste(page, "#editor", "file:///elsewhere.html#files1=eJyLjlZK1CtKSlbSUQoI8vQLUTBUio0FAEHbBck");
      await showsFile(page, "a.rbc");
      assert.equal(await editorText(page), "PRINT 1");
    }));

  test("a damaged link gets a message, and the text stays", () =>
    visit(async (page) => {
      await typeAtStart(page, "# mine\n");
      const whole = fragmentOf({ "a.rbc": "PRINT 1" });
      for (const fragment of [
        whole.slice(0, -6),
        `${whole.slice(0, 20)}A${whole.slice(21)}`,
        "#files1=%%%",
        "#files2=AAAA",
        fragmentOf({ "../a.rbc": "" }),
        fragmentOf({ "a.rbc": 7 }),
        fragmentOf({ "a.rbc": "PRINT 1" }, { "a.rbc": "PRINT 2" }),
        fragmentOf({ "a.rbc": "#".repeat(5_000_000) }),
      ]) {
        await page.evaluate((address) => (location.href = address), ADDRESS + fragment);
        await shows(page, "#notice", "This link is damaged");
        await page.locator("#notice button").click();
        assert.deepEqual(await namesIn(page), ["welcome.rbc"]);
      }
      assert.match(await editorText(page), /^# mine/);
    }));

  test("an example or a dropped file never replaces one of that name", () =>
    visit(async (page) => {
      await typeAtStart(page, "# mine\n");
      await chooseInMenu(page, "Examples", "welcome");
      await showsFile(page, "welcome-2.rbc");
      await drop(page, "#editor", "welcome.rbc", "\ufeffPRINT 3\r\n");
      await showsFile(page, "welcome-3.rbc");
      assert.equal(await editorText(page), "PRINT 3\n");
      await page.selectOption("#file", "welcome.rbc");
      assert.match(await editorText(page), /^# mine/);
    }));

  test("files are made, renamed, saved, deleted and brought back", () =>
    visit(async (page) => {
      await chooseInMenu(page, "File", "New");
      await page.keyboard.type("welcome\n");
      await shows(page, "dialog", "There is already a file named welcome.rbc");
      await page.fill("dialog input", "one");
      await page.keyboard.press("Enter");
      await showsFile(page, "one.rbc");
      await page.keyboard.type("# 坦克");
      await chooseInMenu(page, "File", "Rename…");
      await page.keyboard.type("two\n");
      await showsFile(page, "two.rbc");
      const saved = await downloadOf(page, () => chooseInMenu(page, "File", "Save to disk"));
      assert.deepEqual(saved, ["two.rbc", "# 坦克"]);
      await chooseInMenu(page, "File", "Delete");
      assert.deepEqual(await namesIn(page), ["welcome.rbc"]);
      await page.locator("#notice").getByRole("button", { name: "Undo" }).click();
      assert.equal(await editorText(page), "# 坦克");
    }));

  test("a file that fills the storage can be renamed", () =>
    visit(async (page) => {
      await typeAtStart(page, "# mine\n");
      await page.evaluate(() => {
        const { setItem } = Storage.prototype;
        Storage.prototype.setItem = function (key, text) {
          const isFull = Object.keys(this).some((it) => it.includes("/file/") && it !== key);
          if (isFull && key.includes("/file/")) throw new DOMException("", "QuotaExceededError");
          setItem.call(this, key, text);
        };
      });
      await chooseInMenu(page, "File", "Rename…");
      await page.keyboard.type("two\n");
      await showsFile(page, "two.rbc");
      await page.reload();
      assert.deepEqual(await namesIn(page), ["two.rbc"]);
      assert.match(await editorText(page), /^# mine/);
    }));

  test("a binary file is refused, and one in GBK is read once the user has chosen", () =>
    visit(async (page) => {
      const before = await editorText(page);
      await drop(page, "#editor", "a.png", "\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0");
      await shows(page, "#notice", "a.png was not opened: this is a binary file");
      assert.equal(await editorText(page), before);
      await drop(page, "#editor", "b.rbc", Buffer.from("PRINT \xcc\xb9\xbf\xcb", "latin1"));
      await shows(page, "dialog", "line 1 is not valid UTF-8");
      await page.getByRole("button", { name: "坦克" }).click();
      await showsFile(page, "b.rbc");
      assert.equal((await run(page)).output, "坦克\n");
    }));

  test("without storage it works, and says that nothing is kept", () =>
    visit(async (page) => {
      await page.evaluate(() => {
        Storage.prototype.setItem = () => {
          throw new DOMException("full", "QuotaExceededError");
        };
      });
      await typeAtStart(page, "PRINT 7\n");
      await shows(page, "#notice", "cannot keep welcome.rbc after a reload");
      assert.equal((await run(page)).output, "7\nTiger\n");
    }));
});
