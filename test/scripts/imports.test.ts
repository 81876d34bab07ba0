import { expect, test } from "vitest";
import { checkout } from "./checkout.ts";

test("the import check finds each kind of fault, and nothing else", async () => {
  const { node } = checkout({
    "src/engine/dice/upward.ts": 'import type { Fine } from "../../platform/pdf/fine.ts"; export type Same = Fine;',
    "src/engine/dice/one.ts": 'import type { Other } from "./other.ts"; export type One = [Other];',
    "src/engine/dice/other.ts": 'import type { One } from "./one.ts"; export type Other = One[];',
    "src/platform/pdf/form/node.ts": 'import "node:fs";',
    "src/platform/pdf/fine.ts": 'import "pdf-lib"; import "../../engine/dice/one.ts"; export type Fine = 1;',
    "src/documents/cards/make.ts": 'import "./in-page.ts"; import "../sheet/make.ts"; import "../shared/book.ts";',
    "src/documents/cards/in-page.ts": 'import "../../platform/files/package-paths.ts";',
    "src/documents/sheet/make.ts": "",
    "src/documents/screen/make.ts": 'import "../cards/make.ts";',
    "src/documents/shared/book.ts": 'import "../sheet/make.ts";',
    "src/cli/library.ts": 'import "../api/index.ts";',
    "src/cli/pdf.ts": 'import "pdf-lib"; import "node:fs";',
    "src/cli/tool.ts": 'import "fast-check";',
    "src/cli/stray.ts": 'import "../misc/thing.ts";',
    "src/misc/thing.ts": "",
  });
  const cruiser = "node_modules/dependency-cruiser/bin/dependency-cruise.mjs";
  const { stdout } = await node([cruiser, "src", "--config", ".dependency-cruiser.mjs", "--output-type", "json"]);
  const found = JSON.parse(stdout).summary.violations.map(({ from, rule }) => `${from} ${rule.name}`);
  expect(found.sort()).toEqual([
    "src/cli/library.ts fronts-stand-apart",
    "src/cli/pdf.ts pdf-lib-only-inside-pdf",
    "src/cli/stray.ts folder-has-no-place-in-the-order",
    "src/cli/tool.ts no-development-dependencies",
    "src/documents/cards/in-page.ts no-files-or-browser-from-a-page",
    "src/documents/screen/make.ts no-document-imports-another",
    "src/documents/shared/book.ts shared-imports-no-document",
    "src/engine/dice/one.ts no-cycles",
    "src/engine/dice/upward.ts engine/dice-imports-only-from-above",
    "src/platform/pdf/form/node.ts no-node-in-a-page",
  ]);
});
