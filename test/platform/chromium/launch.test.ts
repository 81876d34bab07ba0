import { once } from "node:events";
import { expect, test } from "vitest";
import { thisMachine } from "../../../src/platform/chromium/find.ts";
import { launchArguments, withBrowser } from "../../../src/platform/chromium/launch.ts";

const hasEnded = (child) => child.exitCode !== null || child.signalCode !== null;

test("the sandbox is off for root alone", () => {
  expect(launchArguments({ ...thisMachine(), isRoot: true })).toContain("--no-sandbox");
  expect(launchArguments({ ...thisMachine(), isRoot: false })).not.toContain("--no-sandbox");
});

test("gives the work's result and closes the browser", async () => {
  const { sum, child } = await withBrowser(async (browser) => ({
    sum: await (await browser.newPage()).evaluate("1 + 2"),
    child: browser.process(),
  }));
  expect(sum).toBe(3);
  expect(hasEnded(child)).toBe(true);
});

test("closes the browser when the work fails, and passes the error on", async () => {
  const children = [];
  const failing = withBrowser(async (browser) => {
    children.push(browser.process());
    throw new RangeError("the work's own");
  });
  await expect(failing).rejects.toThrow(RangeError);
  expect(children.map(hasEnded)).toEqual([true]);
});

test.skipIf(process.platform === "win32")("a browser that dies during the work is a message", async () => {
  const dying = withBrowser(async (browser) => {
    const page = await browser.newPage();
    const waiting = page.evaluate("new Promise(() => {})");
    const child = browser.process();
    // Puppeteer starts the browser as a process group of its own.
    process.kill(-child.pid, "SIGKILL");
    await Promise.all([waiting, once(child, "exit")]);
  });
  await expect(dying).rejects.toMatchObject({ diagnostic: { code: "browser-stopped" } });
});
