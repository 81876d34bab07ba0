import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterEach, beforeEach, describe, expect, test } from "vitest";
import { thisMachine } from "../../../src/platform/chromium/find.ts";
import { checkBrowser } from "../../../src/platform/chromium/install.ts";
import { launchOptions, withBrowser } from "../../../src/platform/chromium/launch.ts";
import { passedOver } from "../../../src/platform/chromium/passed-over.ts";
import { packageRoot } from "../../../src/platform/files/package-paths.ts";
import {
  bareMachine,
  brokenBrowser,
  oldBrowser,
  silentBrowser,
  withTimeLimits,
  workingBrowser,
  writeProgram,
} from "./machines.ts";

let folder = "";
let reasons: unknown[] = [];
const note = (reason: unknown): void => void reasons.push(reason);
const install = (name: string, script: string): string => writeProgram(join(folder, "bin", name), script);

beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), "rulefold-choose-"));
  reasons = [];
  passedOver.subscribe(note);
});
afterEach(() => {
  passedOver.unsubscribe(note);
  rmSync(folder, { recursive: true, force: true });
});

// The stand-ins are shell scripts.
describe.skipIf(process.platform === "win32")("choosing a browser", () => {
  test("those that are too old or do not start are passed over, each once, with the reason", async () => {
    const old = install("google-chrome-stable", oldBrowser(130));
    symlinkSync(old, join(folder, "bin", "google-chrome"));
    const broken = install("chromium", brokenBrowser);
    const good = install("microsoft-edge", oldBrowser(131));
    expect((await checkBrowser(bareMachine(folder))).path).toBe(good);
    expect(reasons).toEqual([
      expect.stringContaining(`${old} is too old: it is version 130`),
      `the browser at ${broken} did not start: libnss3.so is missing; using ${good} instead`,
    ]);
  });

  test("a build says why it passed one over", () => {
    const old = install("chromium-headless-shell", oldBrowser());
    install("chrome-headless-shell", workingBrowser());
    writeFileSync(join(folder, "notes.md"), "# Notes\n\nWords.\n");
    const { status, stderr } = spawnSync(
      process.execPath,
      [join(packageRoot, "bin", "rulefold.js"), "build", "notes.md", "--only", "booklet", "--out", "out"],
      {
        cwd: folder,
        encoding: "utf8",
        env: { ...process.env, RULEFOLD_BROWSER: "", PATH: `${join(folder, "bin")}:${process.env.PATH}` },
      },
    );
    expect(stderr).toContain(`warning: the browser at ${old} is too old`);
    expect([status, existsSync(join(folder, "out", "booklet.pdf"))]).toEqual([0, true]);
  });

  test("if none can print, the error gives every reason", async () => {
    install("google-chrome", oldBrowser(109));
    install("chromium", brokenBrowser);
    await expect(checkBrowser(bareMachine(folder))).rejects.toThrow(/version 109.*\n.*libnss3/);
  });

  test("a chosen one that is too old is an error, though another is there", async () => {
    install("chromium", workingBrowser());
    const machine = bareMachine(folder, { env: { RULEFOLD_BROWSER: install("mine", oldBrowser()) } });
    await expect(withBrowser(async () => {}, machine)).rejects.toMatchObject({
      diagnostic: { code: "browser-old", message: expect.stringContaining("131 or later") },
    });
  });

  test("one that starts and never answers is ended", async () => {
    withTimeLimits({ start: 1000 });
    install("chromium", silentBrowser.replace("exec", `echo $$ > "${join(folder, "id")}"; exec`));
    await expect(checkBrowser(bareMachine(folder))).rejects.toThrow("did not start: no answer came in 1 s");
    await expect.poll(() => spawnSync("kill", ["-0", readFileSync(join(folder, "id"), "utf8").trim()]).status).toBe(1);
  });

  test("one that freezes during the work is a message", async () => {
    const frozen = withBrowser(async (browser) => {
      const page = await browser.newPage();
      withTimeLimits({ silence: 1000 });
      process.kill(-browser.process().pid, "SIGSTOP");
      await page.evaluate("1");
    });
    await expect(frozen).rejects.toThrow("the browser stopped answering");
  });

  test("a new profile already says that the user's password is not blank", async () => {
    const copy = join(folder, "state");
    const copying = `for a; do case "$a" in --user-data-dir=*) /bin/cp "\${a#*=}/Local State" "${copy}";; esac; done\nexec`;
    install("chromium", workingBrowser().replace("exec", copying));
    await checkBrowser(bareMachine(folder));
    const answer = JSON.parse(readFileSync(copy, "utf8")).password_manager;
    const microsecondsSince1601 = (Date.now() - Date.UTC(1601, 0)) * 1000;
    expect(answer.os_password_blank).toBe(false);
    expect(Number(answer.os_password_last_changed)).toBeGreaterThan(microsecondsSince1601);
  });
});

test("Edge is told not to start itself again", () => {
  expect(launchOptions(thisMachine(), "C:\\Edge\\msedge.exe").args).toContain("--edge-skip-compat-layer-relaunch");
});
