import { readdirSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { expect, test } from "vitest";

// The benchmark is too slow to run here, so a renamed export would otherwise break it unseen.
test("everything that the benchmark imports from the project exists", async () => {
  const folder = join(import.meta.dirname, "..", "..", "bench");
  const workers = readdirSync(join(folder, "workers")).map((name) => join(folder, "workers", name));
  const { errors } = await build({
    entryPoints: [join(folder, "run.mjs"), ...workers],
    bundle: true,
    packages: "external",
    platform: "node",
    format: "esm",
    outdir: "unused",
    write: false,
    logLevel: "silent",
  }).catch((failure) => failure);
  expect(errors.map(({ text }) => text)).toEqual([]);
});
