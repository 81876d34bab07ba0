import { expect, onTestFinished, test, vi } from "vitest";
import { withProgress } from "../../src/cli/progress.ts";

async function written(isTTY) {
  vi.stubEnv("TERM", "xterm");
  onTestFinished(() => vi.unstubAllEnvs());
  const parts = [];
  const work = (show) => {
    show("Making the booklet");
    throw new Error("stopped");
  };
  await expect(withProgress(work, { isTTY, columns: 11, write: (text) => parts.push(text) })).rejects.toThrow(
    "stopped",
  );
  return parts;
}

test("progress is one line that fits the terminal, cleared even when the work fails", async () => {
  expect(await written(true)).toEqual(["\r\x1b[KMaking the", "\r\x1b[K"]);
});

test("a pipe or a file gets none", async () => {
  expect(await written(false)).toEqual([]);
});
