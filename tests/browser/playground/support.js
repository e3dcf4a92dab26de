// Opens the built playground from the disk, and works its controls.

import { spawnSync } from "node:child_process";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { deflateSync } from "node:zlib";

import { inEachBrowser } from "../browsers.js";
import { RBC, folderWith, textOf } from "../support.js";

export { RBC, textOf };

export const ROOT = fileURLToPath(new URL("../../..", import.meta.url));
export const ADDRESS = pathToFileURL(
  process.env.PLAYGROUND ?? join(ROOT, "target/dist/rbc-playground.html"),
).href;
/** Workers and downloads come from the page's own memory. */
export const mayRequest = (url) => url === ADDRESS || /^(blob|data):/.test(url);

/** Calls `defineTests(visit, browser)`, where `visit(use, settings)` opens a new playground. */
export function inEachPlayground(defineTests) {
  inEachBrowser((open, browser) => {
    const visit = (use, { fragment = "", ...settings } = {}) =>
      open(ADDRESS + fragment, { mayRequest, ...settings }, use);
    defineTests(visit, browser);
  });
}

/** What the command prints in a folder of these files: its output, and then its errors. */
export function commandLine(files, ...words) {
  const folder = folderWith(files);
  try {
    const env = { ...process.env, RBC_LANG: "en" };
    const { stdout, stderr } = spawnSync(RBC, words, { cwd: folder, encoding: "utf8", env });
    return stdout + stderr;
  } finally {
    rmSync(folder, { recursive: true });
  }
}

export function fragmentOf(...groups) {
  return `#files1=${deflateSync(JSON.stringify(groups.flatMap(Object.entries))).toString("base64url")}`;
}

/** Waits until the element's text matches. */
export function shows(page, selector, text) {
  return page.locator(selector, { hasText: text }).first().waitFor();
}

/** Opens the files as a link does, and waits until the first is on show. */
export async function openFiles(page, files) {
  await page.evaluate((fragment) => (location.hash = fragment), fragmentOf(files));
  await showsFile(page, Object.keys(files)[0]);
}

export function showsFile(page, name) {
  return page.waitForFunction((wanted) => document.querySelector("#file").value === wanted, name);
}

/** That of the lines in sight, without the hints. */
export function editorText(page, editor = "#editor") {
  return page.locator(`${editor} .cm-content`).evaluate((content) => {
    const copy = content.cloneNode(true);
    for (const extra of copy.querySelectorAll(".hint, .cm-placeholder")) extra.remove();
    return Array.from(copy.querySelectorAll(".cm-line"), (line) => line.textContent).join("\n");
  });
}

/** Pastes the text so many times over, at the cursor. */
export function paste(page, editor, text, times = 1) {
  return page.locator(`${editor} .cm-content`).evaluate(
    (content, [part, count]) => {
      // Firefox empties the clipboard of an event that a script has made.
      const clipboardData = { getData: () => part.repeat(count) };
      const event = new Event("paste", { bubbles: true, cancelable: true });
      content.dispatchEvent(Object.assign(event, { clipboardData }));
    },
    [text, times],
  );
}

export function drop(page, selector, name, content) {
  return dropAll(page, selector, { [name]: content });
}

export function dropAll(page, selector, files) {
  return page.locator(selector).evaluate(
    (target, entries) => {
      const dataTransfer = new DataTransfer();
      for (const [name, bytes] of entries) {
        dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
      }
      const event = new Event("drop", { bubbles: true, cancelable: true });
      target.dispatchEvent(Object.assign(event, { dataTransfer }));
    },
    Object.entries(files).map(([name, content]) => [name, [...Buffer.from(content)]]),
  );
}

/** Presses Run or Check, or else does `start`, and gives the summary and the output. */
export async function resultOf(page, name, start) {
  await page.locator(`#${name}-summary`).evaluate((summary) => delete summary.dataset.state);
  await (start ? start() : page.click(name === "run" ? "#run" : "#check-button"));
  await page.locator(`#${name}-summary:is([data-state=fine], [data-state=wrong])`).waitFor();
  const output = await page.locator(`#${name}-output`).evaluate((element) => {
    const copy = element.cloneNode(true);
    for (const extra of copy.querySelectorAll("button, .points")) extra.remove();
    return copy.textContent;
  });
  return { summary: await textOf(page, `#${name}-summary`), output };
}

export const run = (page) => resultOf(page, "run");

/** Types a line at the prompt, and waits for the answer. */
export async function enter(page, line) {
  await page.fill("#entry", line);
  await page.press("#entry", "Enter");
  await settled(page);
}

export function settled(page) {
  return page.locator("#transcript:not([aria-busy])").waitFor();
}

export async function chooseInMenu(page, menu, item) {
  await page.getByRole("button", { name: menu, exact: true }).click();
  await page.locator(".menu:popover-open").getByRole("button", { name: item, exact: true }).click();
}

/** Does `start`, and gives the name and the text of what the page offers as a download. */
export async function downloadOf(page, start) {
  await page.evaluate(() => {
    const { createObjectURL } = URL;
    let latest;
    URL.createObjectURL = (blob) => createObjectURL((latest = blob));
    window.download = new Promise((resolve) => {
      HTMLAnchorElement.prototype.click = async function () {
        resolve([this.download, await latest.text()]);
      };
    });
  });
  await start();
  return page.evaluate(() => window.download);
}
