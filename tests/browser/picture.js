// Takes the picture `docs/replay.png`.

import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

import { launch, withPage } from "./browsers.js";
import { press, withReplay } from "./support.js";

const path = fileURLToPath(new URL("../../docs/replay.png", import.meta.url));
const name = "ambush.rbc";
const script = readFileSync(new URL(name, import.meta.url));
const viewport = { width: 1240, height: 700 };

const browser = await launch("chromium");
const open = (...rest) => withPage(browser, ...rest);
await withReplay(open, { script, name, viewport }, async (page) => {
  await press(page, "h");
  await page.screenshot({ path });
}).finally(() => browser.close());
