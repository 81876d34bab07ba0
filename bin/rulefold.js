#!/usr/bin/env node
import module from "node:module";

// Importing node:fs loads its streams and promises too, which every run would pay for.
const { existsSync, readFileSync } = module.createRequire(import.meta.url)("node:fs");
const inPackage = (path) => new URL(`../${path}`, import.meta.url);

// Node 22 and later can keep compiled code between runs.
module.enableCompileCache?.();

// Only a checkout has the source. An installed package runs the bundle that it came with, and writes nothing.
const { entry } = existsSync(inPackage("src/cli/main.ts"))
  ? await (await import("../scripts/bundle.mjs")).freshBundle()
  : JSON.parse(readFileSync(inPackage("dist/bundle.json"), "utf8"));

await import(inPackage(`dist/${entry}`));
