// Compares the page with the command, and times its start. RBC must be a release build.

import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

import { launch } from "../browsers.js";
import { ADDRESS, openFiles, RBC, ROOT } from "./support.js";

const [FOLDER, ROUNDS] = [join(ROOT, "benches/scripts"), 3];
const NAMES = readdirSync(FOLDER).filter((name) => name.endsWith(".rbc"));

function nativeTime(name) {
  const start = performance.now();
  execFileSync(RBC, [name], { cwd: FOLDER });
  return performance.now() - start;
}

/** From the click on Run to the summary. */
function pageTime(page) {
  return page.evaluate(async () => {
    const [summary, start] = [document.querySelector("#run-summary"), performance.now()];
    document.querySelector("#run").click();
    await new Promise((resolve, reject) => {
      const settle = () => ({ fine: resolve, wrong: reject })[summary.dataset.state]?.();
      new MutationObserver(settle).observe(summary, { attributes: true });
    });
    return performance.now() - start;
  });
}

/** From the start of loading until one can type, and until the first hint. */
async function startTimes(browser) {
  const page = await browser.newPage();
  await page.goto(ADDRESS);
  return page.evaluate(async () => {
    while (!document.querySelector(".hint")) await new Promise(requestAnimationFrame);
    const [loading] = performance.getEntriesByType("navigation");
    return [loading.domContentLoadedEventEnd, performance.now()].map(Math.round);
  });
}

for (const name of ["chromium", "firefox"]) {
  const browser = await launch(name);
  const [typing, hints] = await startTimes(browser);
  console.log(`${name}: ready to type in after ${typing} ms, with hints after ${hints} ms`);
  const page = await browser.newPage();
  await page.goto(ADDRESS);
  await openFiles(page, Object.fromEntries(NAMES.map((it) => [it, readFileSync(join(FOLDER, it), "utf8")])));
  let product = 1;
  for (const script of NAMES) {
    await page.selectOption("#file", script);
    const [native, inPage] = [[], []];
    for (let round = 0; round < ROUNDS; round += 1) {
      native.push(nativeTime(script));
      inPage.push(await pageTime(page));
    }
    const ratio = Math.min(...native) / Math.min(...inPage);
    product *= ratio;
    const times = `${native.map(Math.round)} ms against ${inPage.map(Math.round)} ms`;
    console.log(`  ${script.padEnd(16)} ${ratio.toFixed(2)}  (${times})`);
  }
  console.log(`  geometric mean   ${(product ** (1 / NAMES.length)).toFixed(2)}`);
  await browser.close();
}
