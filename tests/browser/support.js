// Writes pages with the real binary, opens them in Chromium, and reads what is drawn.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { after, before } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";

import { chromium } from "playwright-core";

const RBC = process.env.RBC ?? fileURLToPath(new URL("../../target/debug/rbc", import.meta.url));

/** Gives a test file one browser, and returns `withReplay` bound to it. */
export function sharedBrowser() {
  let browser;
  before(async () => (browser = await launch()));
  after(() => browser?.close());
  return (settings, use) => withReplay(browser, settings, use);
}

export function launch() {
  const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
  const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);
  assert.ok(executablePath, "install chromium, or give its path in CHROMIUM");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/**
 * Opens the script's replay, or the page of a league with these `bots` as files and these
 * arguments, and hands it to `use`. It fails if the page logs anything, throws, or asks for
 * another resource, unless `use` takes that out of the `complaints`.
 */
export async function withReplay(browser, settings, use) {
  const { script, name = "battle.rbc", league, bots, ...options } = settings;
  const folder = mkdtempSync(join(tmpdir(), "rbc-replay-"));
  const page = await browser.newPage({ reducedMotion: "reduce", ...options });
  try {
    const rbc = (...words) => execFileSync(RBC, words, { cwd: folder, stdio: "pipe" }).toString();
    const files = Object.entries(bots ?? { [name]: script });
    for (const [file, text] of files) writeFileSync(join(folder, file), text);
    rbc(...(league ? ["league", ...league, "--page"] : ["replay", name, "-o"]), "page.html");

    const address = pathToFileURL(join(folder, "page.html")).href;
    const complaints = [];
    page.on("console", (message) => complaints.push(message.text()));
    page.on("pageerror", (error) => complaints.push(error.message));
    page.on("request", (request) => request.url() === address || complaints.push(request.url()));
    await page.goto(address);
    assert.deepEqual(complaints, []);
    await use(page, { complaints, output: () => rbc("run", name) });
    assert.deepEqual(complaints, []);
  } finally {
    await page.close();
    rmSync(folder, { recursive: true });
  }
}

export async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

export function textOf(page, selector) {
  return page.locator(selector).textContent();
}

/** `[x, y, facing]` of what is drawn, measured on the screen against the field's wall. */
export function drawing(page) {
  return page.evaluate(() => {
    const wall = document.querySelector("#grid .wall").getScreenCTM();
    const rounded = (number) => Math.round(number * 100) / 100 + 0;
    const poses = (selector) =>
      Array.from(document.querySelectorAll(selector), (element) => {
        const { a, b, e, f } = wall.inverse().multiply(element.getScreenCTM());
        const facing = (Math.round((Math.atan2(-b, a) * 180) / Math.PI) + 360) % 360;
        return [rounded(e), rounded(120 - f), facing];
      });
    return {
      tanks: poses(".tank:not(.destroyed) use"),
      wrecks: poses(".tank.destroyed use"),
      shots: poses(".shot"),
    };
  });
}
