import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll } from "vitest";
import { findBrowsers } from "../../src/platform/chromium/find.ts";

// A downloaded browser is in the user's cache, which the tests are about to lose sight of.
const browser = process.env.RULEFOLD_BROWSER ? undefined : findBrowsers()[0];
if (browser?.origin === "download") process.env.RULEFOLD_BROWSER = browser.path;

// Each test file, and whatever it starts, has settings and a cache of its own in place of the user's.
const settings = mkdtempSync(join(tmpdir(), "rulefold-settings-"));
const cache = mkdtempSync(join(tmpdir(), "rulefold-cache-"));
process.env.RULEFOLD_CONFIG = settings;
process.env.RULEFOLD_CACHE = cache;
delete process.env.RULEFOLD_NO_CACHE;
afterAll(() => {
  for (const folder of [settings, cache]) rmSync(folder, { recursive: true, force: true });
});
