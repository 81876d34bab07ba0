import { expect, test } from "vitest";
import { checkout } from "./checkout.ts";

test("the import check finds each kind of fault, and nothing else", async () => {
  const { node } = checkout({
    "src/dice/upward.ts": 'import type { Fine } from "../pdf/fine.ts"; export type Same = Fine;',
    "src/dice/one.ts": 'import "./other.ts";',
    "src/dice/other.ts": 'import "./one.ts";',
    "src/pdf/node.ts": 'import "node:fs";',
    "src/pdf/fine.ts": 'import "pdf-lib"; import "../dice/one.ts"; export type Fine = 1;',
    "src/cli/pdf.ts": 'import "pdf-lib"; import "node:fs";',
    "src/cli/tool.ts": 'import "fast-check";',
    "src/cli/stray.ts": 'import "../misc/thing.ts";',
    "src/misc/thing.ts": "",
  });
  const cruiser = "node_modules/dependency-cruiser/bin/dependency-cruise.mjs";
  const { stdout } = await node([cruiser, "src", "--config", ".dependency-cruiser.mjs", "--output-type", "json"]);
  const found = JSON.parse(stdout).summary.violations.map(({ from, rule }) => `${from} ${rule.name}`);
  expect(found.sort()).toEqual([
    "src/cli/pdf.ts pdf-lib-only-inside-pdf",
    "src/cli/stray.ts folder-has-no-place-in-the-order",
    "src/cli/tool.ts no-development-dependencies",
    "src/dice/one.ts no-cycles",
    "src/dice/upward.ts dice-imports-only-from-above",
    "src/pdf/node.ts no-node-down-to-pdf",
  ]);
});
