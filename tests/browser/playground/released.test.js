// What a released playground stored, and the links that it made, still open whole.
// See `tests/released/README.md`.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import {
  ROOT,
  editorText,
  enter,
  inEachPlayground,
  paste,
  run,
  shows,
  showsFile,
  textOf,
} from "./support.js";

function readReleased(name) {
  return JSON.parse(readFileSync(join(ROOT, "tests/released/2/playground", name), "utf8"));
}

const { storage, shown } = readReleased("storage.json");
const links = readReleased("links.json");

/** Replaces the page's storage with the released one, and reloads the page. */
async function restoreStorage(page, { local, session }) {
  await page.evaluate(
    (contents) => {
      for (const [name, items] of Object.entries(contents)) {
        window[name].clear();
        for (const [key, value] of Object.entries(items)) window[name].setItem(key, value);
      }
    },
    { localStorage: local, sessionStorage: session },
  );
  await page.reload();
}

async function assertHasFiles(page, files) {
  for (const [name, text] of Object.entries(files)) {
    await page.selectOption("#file", name);
    assert.equal(await editorText(page), text, name);
  }
}

async function assertLinkIsOpen(page, { files, output }) {
  await showsFile(page, Object.keys(files)[0]);
  assert.equal((await run(page)).output, output);
  await assertHasFiles(page, files);
}

inEachPlayground((visit) => {
  test("stored files open in a new tab, with the chosen file and theme", () =>
    visit(async (page) => {
      await restoreStorage(page, { local: storage.local, session: {} });
      await showsFile(page, shown.file);
      const theme = await page.evaluate(() => document.documentElement.style.colorScheme);
      assert.equal(theme, shown.theme);
      assert.equal((await run(page)).output, shown.output);
      await assertHasFiles(page, shown.files);
    }));

  test("a stored prompt session is played again, with the files as they were then", () =>
    visit(
      async (page) => {
        await restoreStorage(page, storage);
        await shows(page, "#prompt-text", `t=${shown.prompt.second}>`);
        await enter(page, shown.prompt.question);
        const lines = (await textOf(page, "#answers")).trimEnd().split("\n");
        assert.equal(lines.at(-1), shown.prompt.answer);
      },
      { fragment: "#prompt" },
    ));

  test("the stored input and output of Check my answer come back", () =>
    visit(
      async (page) => {
        await restoreStorage(page, storage);
        assert.equal(await editorText(page, "#input-editor"), shown.check.input);
        assert.equal(await editorText(page, "#output-editor"), shown.check.output);
      },
      { fragment: "#check" },
    ));

  for (const link of links) {
    const { fragment, files } = link;
    const names = Object.keys(files).join(", ");

    test(`a released link opens: ${names}`, () =>
      visit((page) => assertLinkIsOpen(page, link), { fragment }));

    test(`a released link opens when it is pasted: ${names}`, () =>
      visit(async (page) => {
        await paste(page, "#editor", `file:///rbc-playground.html${fragment}`);
        await assertLinkIsOpen(page, link);
      }));
  }
});
