import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.{ts,mjs,js}"],
    // Each worker may be running a browser.
    maxWorkers: 2,
    // These catch a hang; no test is about speed.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    setupFiles: ["test/support/own-settings.ts"],
    // No test may download a real browser.
    env: { RULEFOLD_BROWSER_MIRROR: "off" },
  },
});
