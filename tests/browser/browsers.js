// Runs tests in Chromium and in Firefox, on pages that must log nothing and fetch nothing.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after, before, describe } from "node:test";

import axe from "axe-core";
import { chromium, firefox } from "playwright-core";

/** In milliseconds. Only a test that fails waits so long. */
const TIMEOUT = 120_000;

// Both browsers are kept off the network: their own services are off, and they look up no names.
// So a test's server is reached as 127.0.0.1.
const LAUNCHERS = {
  chromium: () =>
    chromium.launch({
      executablePath: executable("CHROMIUM", ["chromium"]),
      timeout: TIMEOUT,
      args: [
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-gpu",
        "--disable-quic",
        "--disable-sync",
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
        "--no-first-run",
        "--no-proxy-server",
      ],
    }),
  firefox: () =>
    firefox.launch({
      // This channel drives a stock Firefox, through WebDriver BiDi. Playwright 1.66 sends a
      // command that Firefox 153 lacks, so `package.json` keeps to an earlier one.
      channel: "moz-firefox",
      executablePath: executable("FIREFOX", ["firefox-esr", "firefox"]),
      timeout: TIMEOUT,
      // Without it, a release of Firefox ignores `services.settings.server`.
      env: { ...process.env, MOZ_REMOTE_SETTINGS_DEVTOOLS: "1" },
      firefoxUserPrefs: {
        "app.normandy.enabled": false,
        "browser.region.network.url": "",
        // Playwright loses track of a page that Back takes from this cache.
        "browser.sessionhistory.max_total_viewers": 0,
        "browser.topsites.contile.enabled": false,
        "dom.push.connection.enabled": false,
        "extensions.systemAddon.update.enabled": false,
        "network.captive-portal-service.enabled": false,
        "network.dns.disabled": true,
        "network.proxy.type": 0,
        "network.trr.mode": 5,
        "services.settings.server": "data:,#remote-settings-dummy/v1",
        "ui.prefersReducedMotion": 1,
      },
    }),
};

function executable(variable, commands) {
  const folders = process.env.PATH.split(delimiter);
  const paths = commands.flatMap((command) => folders.map((folder) => join(folder, command)));
  const path = process.env[variable] ?? paths.find(existsSync);
  assert.ok(path, `install ${commands[0]}, or give its path in ${variable}`);
  return path;
}

export function launch(name) {
  assert.ok(name in LAUNCHERS, `the browsers are ${Object.keys(LAUNCHERS)}, and not ${name}`);
  return LAUNCHERS[name]();
}

/**
 * Calls `defineTests(open, name)` for each browser, or for those that `BROWSERS` lists.
 * `open` is `withPage` without its first argument.
 */
export function inEachBrowser(defineTests) {
  for (const name of process.env.BROWSERS?.split(",") ?? Object.keys(LAUNCHERS)) {
    describe(name, () => {
      let browser;
      before(async () => (browser = await launch(name)));
      after(() => browser?.close());
      defineTests((...rest) => withPage(browser, ...rest), name);
    });
  }
}

/**
 * Opens the address in a new profile, and calls `use(page, complaints)`. It fails if the page logs
 * anything, throws, or asks for an address that `mayRequest` does not allow, unless `use` takes
 * that out of the `complaints`. The other settings are those of Playwright's `newContext`.
 * Firefox cannot emulate `colorScheme` or `reducedMotion`: it is light, with reduced motion.
 */
export async function withPage(browser, address, settings, use) {
  const withoutHash = (url) => url.split("#")[0];
  const { mayRequest = (url) => url === withoutHash(address), ...options } = settings;
  const context = await browser.newContext({ reducedMotion: "reduce", locale: "en-GB", ...options });
  try {
    context.setDefaultTimeout(TIMEOUT);
    const complaints = [];
    context.on("console", (message) => complaints.push(message.text()));
    context.on("weberror", (failure) => complaints.push(failure.error().message));
    context.on("request", (request) => {
      if (!mayRequest(withoutHash(request.url()))) complaints.push(request.url());
    });
    const page = await context.newPage();
    await page.goto(address);
    assert.deepEqual(complaints, []);
    await use(page, complaints);
    assert.deepEqual(complaints, []);
  } finally {
    await context.close();
  }
}

/** Fails if the page, as it is now, breaks a rule of axe-core: WCAG 2.2 AA and its best practices. */
export async function assertAccessible(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() =>
    window.axe.run({ preload: false, rules: { "target-size": { enabled: true } } }),
  );
  const faults = violations.flatMap(({ id, nodes }) =>
    nodes.map(({ target, failureSummary }) => `${id} at ${target}: ${failureSummary}`),
  );
  assert.deepEqual(faults, []);
}
