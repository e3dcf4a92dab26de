// The guard on which the other tests rely: a page that logs or throws fails its test.

import assert from "node:assert/strict";
import { test } from "node:test";

import { assertAccessible, inEachBrowser } from "./browsers.js";

const pageOf = (markup) => `data:text/html,<!doctype html><meta charset="utf-8">${markup}`;

inEachBrowser((open) => {
  const settings = { mayRequest: () => true };

  test("a message or an error fails the test", async () => {
    for (const code of ["console.log('oops')", "throw Error('oops')"]) {
      const opened = open(pageOf(`<script>${code}</script>`), settings, (page) => page.title());
      await assert.rejects(opened, /oops/);
    }
  });

  test("axe-core finds a button without a name", () =>
    open(pageOf("<button></button>"), settings, (page) =>
      assert.rejects(assertAccessible(page), /button-name/),
    ));
});
