// Writes pages with the real binary, opens them, and reads what is drawn.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

import { inEachBrowser } from "./browsers.js";

export const RBC =
  process.env.RBC ?? fileURLToPath(new URL("../../target/debug/rbc", import.meta.url));

export const UPRIGHT_PHONE = { width: 360, height: 640 };
export const PHONE_ON_ITS_SIDE = { width: 740, height: 300 };

/** Calls `defineTests(replay, name)` for each browser. `replay` is `withReplay` bound to it. */
export function replayTests(defineTests) {
  inEachBrowser((open, name) => defineTests((...rest) => withReplay(open, ...rest), name));
}

export function rbc(words, options) {
  const env = { ...process.env, RBC_LANG: "en" };
  return execFileSync(RBC, words, { stdio: "pipe", encoding: "utf8", env, ...options });
}

/** A new temporary folder, which the caller removes. */
export function folderWith(files) {
  const folder = mkdtempSync(join(tmpdir(), "rbc-"));
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  return folder;
}

/**
 * Opens the script's replay, or the page of a league with these arguments, and hands it to `use`.
 * The `files` are there to be included or to play.
 */
export async function withReplay(open, settings, use) {
  const { script, name = "battle.rbc", league, files, hash = "", ...options } = settings;
  const cwd = folderWith({ ...files, ...(script && { [name]: script }) });
  try {
    const command = league ? ["league", ...league, "--page"] : ["replay", name, "-o"];
    rbc([...command, "page.html"], { cwd });
    const output = () => rbc(["run", name], { cwd });
    const address = pathToFileURL(join(cwd, "page.html")).href + hash;
    await open(address, options, (page, complaints) => use(page, { complaints, output }));
  } finally {
    rmSync(cwd, { recursive: true });
  }
}

export async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

/** Presses the key until the element has the focus. */
export async function tabTo(page, selector, key = "Tab", most = 30) {
  for (let presses = 0; presses < most; presses += 1) {
    await page.keyboard.press(key);
    if (await page.evaluate((it) => document.activeElement.matches(it), selector)) return;
  }
  throw new Error(`${key} never reaches ${selector}`);
}

export function textOf(page, selector) {
  return page.locator(selector).textContent();
}

export function textsOf(page, selector) {
  return page.locator(selector).allTextContents();
}

export function click(page, name) {
  return page.getByRole("button", { name, exact: true }).click();
}

export function seek(page, sixths) {
  return page.getByRole("slider").fill(String(sixths));
}

/** Playwright's own `goBack` never ends in Firefox if the page stays loaded. */
export async function goBack(page) {
  try {
    await page.evaluate(() => history.back());
  } catch (error) {
    // The page may be left before it has answered.
    if (!error.message.includes("Execution context was destroyed")) throw error;
  }
}

export function untilAddress(page, hash) {
  return page.waitForFunction((wanted) => location.hash === wanted, hash);
}

/** The box on the screen of each element that is shown. */
export function boxesOf(page, selector) {
  const boxes = (all) => all.map((it) => it.getBoundingClientRect().toJSON());
  return page.locator(selector).filter({ visible: true }).evaluateAll(boxes);
}

/** The pairs of boxes that share more than an edge. */
export function overlaps(boxes, others = boxes) {
  const shared = (a, b, from, to) => Math.min(a[to], b[to]) - Math.max(a[from], b[from]) > 1;
  const meet = (a, b) => a !== b && shared(a, b, "left", "right") && shared(a, b, "top", "bottom");
  return boxes.flatMap((a) => others.filter((b) => meet(a, b)).map((b) => [a, b]));
}

/** Those of the elements that do not lie wholly within the frame's, or are smaller than `least`. */
export function outOfReach(page, selector, frame, least = 24) {
  const strays = (all, [frameSelector, size]) => {
    if (all.length === 0) return ["nothing is shown"];
    const outer = document.querySelector(frameSelector).getBoundingClientRect();
    return all.flatMap((element) => {
      const { left, top, right, bottom, width, height } = element.getBoundingClientRect();
      const gaps = [left - outer.left, top - outer.top, outer.right - right, outer.bottom - bottom];
      const isFine = Math.min(...gaps, width - size, height - size) > -0.6;
      return isFine ? [] : `${element.id || element.className} ${[left, top, width, height]}`;
    });
  };
  return page.locator(selector).filter({ visible: true }).evaluateAll(strays, [frame, least]);
}

/** From now on, the page's time passes only by `page.clock.runFor`. */
export async function stopTime(page) {
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(3_600_000);
}

export function isDark(page) {
  return page.evaluate(() => {
    const [red] = getComputedStyle(document.documentElement).backgroundColor.match(/\d+/);
    return red < 128;
  });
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

/** Fails if a label, a tooltip or any text outside code has three English words in a row. */
export async function assertNoEnglish(page) {
  const texts = await page.evaluate(() => {
    const body = document.body.cloneNode(true);
    for (const code of body.querySelectorAll("script, noscript, code, .cm-content")) code.remove();
    const labels = Array.from(body.querySelectorAll("*"), (it) => [it.title, it.ariaLabel]);
    return [body.textContent, ...labels.flat()].join("\n");
  });
  assert.doesNotMatch(texts, /\b[A-Za-z]+ (the|is|are|not|of|has|to|with|for|and|a) [a-z]+/);
}
