// Takes the picture `docs/playground.png`.

import { join } from "node:path";

import { launch, withPage } from "../browsers.js";
import { ADDRESS, mayRequest, ROOT, run, shows } from "./support.js";

const browser = await launch("chromium");
const settings = { mayRequest, viewport: { width: 1320, height: 640 } };
await withPage(browser, ADDRESS, settings, async (page) => {
  await run(page);
  await shows(page, ".hint", "hits Lynx");
  await shows(page, "#log", "Lynx is hit");
  await page.press("#player", "h");
  await page.mouse.move(0, 0);
  await page.screenshot({ path: join(ROOT, "docs/playground.png") });
}).finally(() => browser.close());
