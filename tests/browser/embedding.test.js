// The player as part of another page, which imports its modules, markup and style sheets.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { after, before, test } from "node:test";

import { inEachBrowser } from "./browsers.js";
import { boxesOf, click, outOfReach, overlaps, press, rbc, stopTime, textOf } from "./support.js";

const source = (path) => readFileSync(new URL(`../../web/replay/${path}`, import.meta.url));
const sheets = ["player", "field", "panel", "controls"].map((name) => source(`style/${name}.css`));
const input = readFileSync(new URL("ambush.rbc", import.meta.url));
const [, scenes] = rbc(["replay", "-", "-o", "-"], { input }).match(/id="scenes">(.*)<\/script>/);

const HOST = `<!doctype html><meta charset="utf-8"><title>Host</title><link rel="icon" href="data:,">
<style>${source("style/theme.css")}</style><style id="sheets">${sheets.join("")}</style>
<div id="box" style="width: 620px; height: 700px">${source("player.html")}</div>
<h2 class="card entry controls">Outside</h2><textarea></textarea>
<script type="module">
  import { readJson } from "/script/language.js";
  import { startPlayer } from "/script/show.js";
  window.calls = [];
  window.battle = startPlayer({
    keysFrom: document.getElementById("player"),
    onRest: ({ moment }) => calls.push(moment.time),
    findLine: (file, line) => () => calls.push([file, line]),
  })(readJson(${JSON.stringify(scenes)})[0]);
</script>`;

const server = createServer(({ url }, response) => {
  const isModule = /^\/script\/\w+\.js$/.test(url);
  response.setHeader("Content-Type", isModule ? "text/javascript" : "text/html");
  response.end(isModule ? source(url.slice(1)) : HOST);
});
before(() => once(server.listen(0, "127.0.0.1"), "listening"));
after(() => server.close());

const takeCalls = (page) => page.evaluate(() => window.calls.splice(0));

inEachBrowser((open, browser) => {
  const host = (use) => {
    const address = `http://127.0.0.1:${server.address().port}/`;
    const mayRequest = (url) => url.startsWith(address) || url === "data:,";
    return open(address, { mayRequest, hasTouch: true }, use);
  };

  for (const [width, height] of [[1200, 650], [620, 450], [620, 700], [360, 600], [740, 300]]) {
    test(`it fills a box of ${width} × ${height}, with all in reach`, () =>
      host(async (page) => {
        const size = { width: `${width}px`, height: `${height}px` };
        await page.locator("#box").evaluate((box, it) => void Object.assign(box.style, it), size);
        await click(page, "Next event");
        const [player] = await boxesOf(page, "#player");
        assert.deepEqual([player.width, player.height], [width, height]);
        const controls = "#player :is(.controls button, select, input, #summary-switch)";
        assert.deepEqual(await outOfReach(page, controls, "#box"), []);
        assert.deepEqual(await outOfReach(page, "#grid .wall", "#box", 190), []);
        assert.deepEqual(await outOfReach(page, "#log", "#box", 120), []);
        assert.deepEqual(overlaps(await boxesOf(page, "#player .card")), []);
      }));
  }

  test("it hears only its own keys, and changes nothing outside itself", () =>
    host(async (page) => {
      await press(page, "End");
      await page.locator("textarea").evaluate((it) => document.getElementById("player").append(it));
      await page.focus("textarea");
      await press(page, "h", "Space");
      assert.deepEqual([await page.inputValue("textarea"), await takeCalls(page)], ["h ", [0]]);
      await page.click("#field");
      await press(page, "h");
      assert.deepEqual(await takeCalls(page), [36]);

      const outside = () => [document.title, location.hash, document.body.getAttribute("style")];
      assert.deepEqual(await page.evaluate(outside), ["Host", "", null]);
      const look = (heading) => {
        const { display, color, fontSize, padding, borderWidth } = getComputedStyle(heading);
        return [display, color, fontSize, padding, borderWidth];
      };
      const styled = await page.getByText("Outside").evaluate(look);
      await page.locator("#sheets").evaluate((style) => style.remove());
      assert.deepEqual(await page.getByText("Outside").evaluate(look), styled);
    }));

  test("a row's button opens its line, and a hit's opens that of its shot", () =>
    host(async (page) => {
      const opened = async () => (await takeCalls(page)).filter(Array.isArray);
      await click(page, "line 3");
      assert.deepEqual(await opened(), [["<stdin>", 3]]);
      // In Firefox, Playwright's taps press no button.
      await page.getByRole("button", { name: "line 4" })[browser === "firefox" ? "click" : "tap"]();
      assert.deepEqual(await opened(), [["<stdin>", 4]]);
      await page.focus("#log");
      await press(page, "h", "Tab", "Tab", "Enter");
      assert.deepEqual(await opened(), [["<stdin>", 10]]);
    }));

  test("it plays from a given time, and rests only at the end", () =>
    host(async (page) => {
      await stopTime(page);
      await takeCalls(page);
      await page.evaluate(() => window.battle.playFrom(72));
      await page.clock.runFor(1050);
      assert.deepEqual([await textOf(page, "#clock"), await takeCalls(page)], ["13 s", []]);
      await page.clock.runFor(3000);
      assert.deepEqual(await takeCalls(page), [90]);
    }));

  test("it can show the field alone", () =>
    host(async (page) => {
      await page.locator("#player").evaluate((player) => player.classList.add("field-only"));
      assert.deepEqual(await boxesOf(page, "#player .card"), await boxesOf(page, "#box"));
      assert.ok(await page.isVisible("#caption"));
    }));
});
