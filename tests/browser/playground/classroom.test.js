// What is shown is never stale, no text is lost or mixed up, and keys do what their labels say.

import assert from "node:assert/strict";
import { test } from "node:test";

import { boxesOf, press } from "../support.js";
import * as support from "./support.js";

const { ADDRESS, chooseInMenu, drop, dropAll, editorText, enter, fragmentOf, openFiles, paste } = support;
const { resultOf, run, settled, shows, showsFile, textOf } = support;

const TASK = "TEST hits {\n BATTLE\n Pupil 0 0 0\n B 50 0 0\n BOT Pupil $answer\n WAIT 5\n EXPECT NOT alive(B), \"B lives\"\n}\n";

async function rename(page, name) {
  await chooseInMenu(page, "File", "Rename…");
  await page.locator("dialog input").fill(name);
  await press(page, "Enter");
  await page.locator("dialog").waitFor({ state: "hidden" });
}

async function replaceAll(page, text) {
  await page.click("#editor .cm-content");
  await press(page, "Control+a");
  await paste(page, "#editor", text);
}

async function checked(page, files) {
  await dropAll(page, "header", files);
  await page.waitForFunction((count) => document.querySelectorAll(".judge-field .cm-placeholder").length <= 2 - count, Object.keys(files).length);
  return resultOf(page, "check");
}

support.inEachPlayground((visit) => {
  const at = (view, use) => visit(use, { fragment: `#${view}` });

  test("files that are opened together stay together", () =>
    visit(async (page) => {
      for (const [word, shown] of [["old", "arena.rbc"], ["new", "copy-2/arena.rbc"]]) {
        await dropAll(page, "#editor", { "arena.rbc": 'INCLUDE "bot.rbc"', "bot.rbc": `PRINT ${word}` });
        await showsFile(page, shown);
        assert.equal((await run(page)).output, `${word}\n`);
      }
    }));

  test("a file is saved in the encoding and with the line ends that it came with", () =>
    visit(async (page) => {
      const bytes = [...Buffer.from("PRINT "), 0xcc, 0xb9, 0xbf, 0xcb, 13, 10];
      await drop(page, "#editor", "gbk.rbc", bytes);
      await page.getByRole("button", { name: "坦克 (Simplified" }).click();
      await showsFile(page, "gbk.rbc");
      await page.reload();
      await page.evaluate(() => {
        const { createObjectURL } = URL;
        URL.createObjectURL = (blob) => createObjectURL((window.saved = blob));
        HTMLAnchorElement.prototype.click = () => {};
      });
      // This is the key with Caps Lock on.
      await page.dispatchEvent("#editor", "keydown", { key: "S", ctrlKey: true });
      await page.waitForFunction(() => window.saved);
      assert.deepEqual(await page.evaluate(async () => [...new Uint8Array(await window.saved.arrayBuffer())]), bytes);
    }));

  test("the chosen task is kept, and the battle of a failed test is the one on show", () =>
    visit(async (page) => {
      await openFiles(page, { "mine.rbc": "$me STOP", "task.rbc": `A 0 0 0\nEND\n${TASK}` });
      await page.selectOption("#partner", "task.rbc");
      await rename(page, "mine.rbc");
      await rename(page, "other.rbc");
      await page.reload();
      assert.equal((await run(page)).summary, "0 of 1 test passed");
      await page.locator("#reason", { hasText: "B lives" }).waitFor({ state: "attached" });
      assert.equal(await page.inputValue("#battle"), "Case 2 · the test `hits` fails · Pupil against B");
      await replaceAll(page, "0 Pupil SHOOT");
      assert.equal((await run(page)).summary, "1 of 1 test passed");
      await chooseInMenu(page, "File", "Share as a link…");
      const link = await page.locator("dialog input").inputValue();
      await page.evaluate(() => localStorage.clear());
      await page.reload();
      await paste(page, "#editor", `请看 ${link} 谢谢!`);
      await showsFile(page, "other.rbc");
      assert.equal((await run(page)).summary, "1 of 1 test passed");
    }));

  test("a file in two tabs keeps its place in each, and each is told", () =>
    visit(async (page) => {
      await openFiles(page, { "a.rbc": "PRINT 1\nPRINT 2" });
      const other = await page.context().newPage();
      await other.goto(ADDRESS);
      await showsFile(other, "a.rbc");
      const type = async (tab, key, text) => {
        await tab.bringToFront();
        await tab.focus("#editor .cm-content");
        if (key) await press(tab, key);
        await tab.keyboard.type(text);
      };
      await type(page, "Control+End", "0");
      await shows(other, "#editor", "PRINT 20");
      await type(other, "Control+Home", "#");
      await shows(page, "#editor", "#PRINT 1");
      await shows(page, "#notice", "a.rbc was changed in another tab");
      await type(page, "Control+z", "5");
      assert.equal(await editorText(page), "#PRINT 1\nPRINT 25");
      await other.bringToFront();
      await shows(other, "#editor", "PRINT 25");
      await rename(other, "z.rbc");
      await shows(page, "#notice", "a.rbc was renamed to z.rbc");
      await chooseInMenu(other, "File", "Delete");
      await shows(page, "#notice", "z.rbc was deleted in another tab");
      await type(page, "", "6");
      assert.doesNotMatch(await textOf(page, "#notice"), /was deleted/);
      await page.reload();
      assert.deepEqual([await page.inputValue("#file"), await editorText(page)], ["z.rbc", "#PRINT 1\nPRINT 256"]);
    }));

  test("a renaming keeps the undo history, and one that is refused keeps the file", () =>
    visit(async (page) => {
      await openFiles(page, { "a.rbc": "PRINT 1" });
      await replaceAll(page, "PRINT 2");
      await rename(page, "b.rbc");
      await page.focus("#editor .cm-content");
      await press(page, "Control+z");
      assert.equal(await editorText(page), "PRINT 1");
      await replaceAll(page, `# ${"long ".repeat(40)}`);
      await page.evaluate(() => {
        for (const key of ["rbc/1/renaming", "rbc/1/notes/b.rbc"]) localStorage.removeItem(key);
        for (let filling = "", step = 1 << 23; step >= 1; step >>= 1) {
          try {
            localStorage.setItem("filling", filling + "x".repeat(step));
            filling += "x".repeat(step);
          } catch {
            // A smaller step may still fit.
          }
        }
      });
      await rename(page, "homework.rbc");
      await shows(page, "#notice", "b.rbc keeps its name");
      await page.reload();
      await showsFile(page, "b.rbc");
      await shows(page, "#editor", "# long long");
    }));

  test("a file that is kept after another tab has deleted it keeps its encoding", () =>
    visit(async (page) => {
      await drop(page, "#editor", "wide.rbc", [...Buffer.from("\ufeffPRINT 1", "utf16le")]);
      await showsFile(page, "wide.rbc");
      const other = await page.context().newPage();
      await other.goto(ADDRESS);
      await showsFile(other, "wide.rbc");
      await chooseInMenu(other, "File", "Delete");
      await page.bringToFront();
      await page.getByRole("button", { name: "Keep it" }).click();
      assert.match(await page.evaluate(() => localStorage.getItem("rbc/1/notes/wide.rbc")), /UTF-16LE/);
    }));

  test("a script with a link in a comment is pasted as text", () =>
    visit(async (page) => {
      const script = `# from ${ADDRESS}${fragmentOf({ "x.rbc": "PRINT 0" })}\nPRINT 1`;
      await replaceAll(page, script);
      assert.equal(await editorText(page), script);
    }));

  test("two files of one name that are dropped together are both opened", () =>
    visit(async (page) => {
      await page.locator("#editor").evaluate((target) => {
        const dataTransfer = new DataTransfer();
        for (const text of ["PRINT 1", "PRINT 2"]) dataTransfer.items.add(new File([text], "twin.rbc"));
        target.dispatchEvent(Object.assign(new Event("drop", { bubbles: true }), { dataTransfer }));
      });
      await showsFile(page, "twin-2.rbc");
      await page.selectOption("#file", "twin.rbc");
      assert.equal(await editorText(page), "PRINT 1");
    }));

  test("a task that is edited into a script no longer runs with its answer", () =>
    visit(async (page) => {
      await openFiles(page, { "e/task.rbc": TASK, "e/mine.rbc": "$me STOP" });
      assert.equal((await run(page)).summary, "0 of 1 test passed");
      await replaceAll(page, "PRINT 7");
      assert.equal((await run(page)).output, "7\n");
    }));

  test("quick fixes and Run act on what is shown", () =>
    visit(async (page) => {
      await openFiles(page, { "a.rbc": "PRNT 1\nPRNT 2" });
      await page.locator(".fix").nth(1).waitFor();
      await page.locator(".fix").evaluateAll((fixes) => [...fixes, fixes[0]].forEach((fix) => fix.click()));
      assert.equal(await editorText(page), "PRINT 1\nPRINT 2");
      await page.evaluate((fragment) => (location.hash = fragment), fragmentOf({ "e/mine.rbc": "$me STOP", "e/task.rbc": TASK, "e/x.rbc": "" }));
      await showsFile(page, "e/mine.rbc");
      await page.selectOption("#file", "e/x.rbc");
      await run(page);
      await replaceAll(page, "$me SHOOT");
      assert.equal((await resultOf(page, "run", () => press(page, "Control+Enter"))).summary, "1 of 1 test passed");
    }));

  test("Check names the typo before all else, and says that its list is cut", () =>
    at("check", async (page) => {
      const { output } = await checked(page, { "a.in": `2 41\nA 0 0 0\nB 10 10 0\n${"0 A STOP \n".repeat(40)}0 A SHOTT\n0 0\n` });
      assert.match(output.split("error[")[1], /SHOTT/);
      assert.match(output, /There are more/);
    }));

  test("Check speaks of no player in a battle", () =>
    at("check", async (page) => {
      const { output } = await resultOf(page, "check", () => page.click("#check-example"));
      assert.match(output, /should be `Cat`\n\nWhat happens/);
    }));

  for (const [input, printed, expected] of [
    [`START\n${"F".repeat(100)}\nEND\nENDOFINPUT\n`, `${"A".repeat(56)}B${"A".repeat(43)}`, /column 57 has `B` instead of `A`/],
    ["START\nF F\nEND\nENDOFINPUT\n", "A\u00a0A", /column 2 has `<U\+00A0>`/],
    ["START\nF\nEND\nENDOFINPUT\n", "", /line 1 is missing/],
    ["2 1\n1 rock 2 paper\n0\n", "0.000\n0.500\n", /the average of player 2/],
  ]) {
    test(`Check shows a difference as ${expected}, and drops its verdict after an edit`, () =>
      at("check", async (page) => {
        assert.match((await checked(page, { "b.txt": printed, "a.txt": input })).output, expected);
        await paste(page, "#output-editor", "more");
        assert.equal((await textOf(page, "#check-summary")) + (await textOf(page, "#check-output")), "The text has changed. Press Check again.");
      }));
  }

  test("the keys of a fight work after a click, a reload and Enlarge", () =>
    at("prompt", async (page) => {
      await enter(page, "START");
      await page.selectOption("#opponent", "sitter");
      await page.dblclick("#start-fight");
      await shows(page, "#standing", "second 0 of");
      await settled(page);
      assert.doesNotMatch(await textOf(page, "#answers"), /gave up/);
      const plays = async (key, second) => {
        await press(page, key);
        await shows(page, "#standing", `second ${second} of`);
      };
      await plays("Space", 1);
      await plays("Space", 2);
      await page.click("#undo");
      await shows(page, "#prompt-text", "t=1>");
      await plays("Space", 2);
      await page.reload();
      await page.locator("#fight:focus").waitFor();
      await plays("ArrowUp", 3);
      await page.click("#enlarge");
      await plays("x", 4);
      await press(page, "Escape");
      await page.click("#watch");
      assert.ok(await page.locator("#pads button").first().isDisabled());
      await page.click("#watch");
      await plays("Space", 5);
      const before = await boxesOf(page, "#pads");
      await enter(page, "END");
      assert.ok(Math.abs((await boxesOf(page, "#pads"))[0].top - before[0].top) < 24);
      await page.click("#watch");
      await page.locator("#play").waitFor();
      assert.equal(await page.locator("#log button.place").filter({ hasText: /^line/ }).count(), 0);
    }));

  test("the Enter that ends Chinese input in Safari enters nothing", () =>
    at("prompt", async (page) => {
      await page.fill("#entry", "PRINT 1");
      await page.locator("#entry").evaluate((field) => {
        const event = new KeyboardEvent("keydown", { key: "Enter" });
        field.dispatchEvent(Object.defineProperty(event, "keyCode", { value: 229 }));
      });
      assert.equal(await page.inputValue("#entry"), "PRINT 1");
      await enter(page, ":help $me");
      await shows(page, "#answers", "the bot's own tank");
    }));
});
