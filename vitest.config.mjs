import { readdirSync, readFileSync } from "node:fs";
import { defineConfig } from "vitest/config";

const inRoot = (path) => new URL(path, import.meta.url);
const literally = (text) => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");

const files = readdirSync(inRoot("test"), { recursive: true })
  .filter((name) => name.endsWith(".test.ts"))
  .map((name) => `test/${name.replaceAll("\\", "/")}`);
const mocking = files.filter((path) => readFileSync(inRoot(path), "utf8").includes("vi.mock("));

const common = {
  // These catch a hang; no test is about speed.
  testTimeout: 120_000,
  hookTimeout: 120_000,
  setupFiles: ["test/support/before-each-file.ts"],
  unstubEnvs: true,
  // No test may download a real browser.
  env: { RULEFOLD_BROWSER_MIRROR: "off" },
};

/** Node loads a file of src/ once in each worker, and runs it faster than vitest's own loader does. */
const loadedByNode = (pattern) => ({
  execArgv: ["--import", inRoot("test/support/register-typescript.mjs").href, "--enable-source-maps"],
  server: {
    deps: { external: [new RegExp(`${literally(import.meta.dirname.replaceAll("\\", "/"))}/src/${pattern}`)] },
  },
});

export default defineConfig({
  test: {
    // Each worker may be running a browser.
    maxWorkers: 2,
    globalSetup: ["test/support/before-run.ts"],
    projects: [
      {
        test: {
          ...common,
          ...loadedByNode(""),
          name: "shared",
          include: files.filter((path) => !mocking.includes(path)),
          isolate: false,
        },
      },
      // A file that mocks a module needs vitest to load its own copy of all that imports it.
      {
        test: {
          ...common,
          ...loadedByNode("(diagnostics|engine|markdown|rule-files)/"),
          name: "mocking",
          include: mocking,
        },
      },
    ],
  },
});
