import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, vi } from "vitest";

// The bundler defines this. Without it, each worker would use only what it had cached itself.
Object.assign(globalThis, { BUNDLED_FROM: "the source under test" });

// Each test file, and whatever it starts, has settings of its own in place of the user's.
const settings = mkdtempSync(join(tmpdir(), "rulefold-settings-"));
process.env.RULEFOLD_CONFIG = settings;

// The next file runs in this same process.
afterAll(() => {
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
  rmSync(settings, { recursive: true, force: true });
});
