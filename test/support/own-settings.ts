import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll } from "vitest";

// Each test file, and whatever it starts, has a settings folder of its own in place of the user's.
const folder = mkdtempSync(join(tmpdir(), "rulefold-settings-"));
process.env.RULEFOLD_CONFIG = folder;
afterAll(() => rmSync(folder, { recursive: true, force: true }));
