import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { promisify } from "node:util";
import { crc32, deflateRawSync } from "node:zlib";
import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { downloadFolder } from "../../../src/platform/chromium/find.ts";
import { checkBrowser, ensureBrowser, installAdvice } from "../../../src/platform/chromium/install.ts";
import { downloadBrowser } from "../../../src/platform/chromium/install-download.ts";
import {
  bareMachine,
  brokenBrowser,
  oldBrowser,
  silentBrowser,
  withTimeLimits,
  workingBrowser,
  writeProgram,
} from "./machines.ts";

/** A zip archive of one executable file. */
function zip(path, text) {
  const [name, plain, data] = [Buffer.from(path), Buffer.from(text), deflateRawSync(text)];
  const words = (...values) => Buffer.from(Uint16Array.from(values).buffer);
  const longs = (...values) => Buffer.from(Uint32Array.from(values).buffer);
  const about = [words(20, 0, 8, 0, 33), longs(crc32(plain), data.length, plain.length), words(name.length, 0)];
  const file = Buffer.concat([longs(0x04034b50), ...about, name, data]);
  const index = Buffer.concat([
    longs(0x02014b50),
    words(0x030a),
    ...about,
    words(0, 0, 0),
    longs(0o100755 << 16, 0),
    name,
  ]);
  return Buffer.concat([file, index, longs(0x06054b50), words(0, 0, 1, 1), longs(index.length, file.length), words(0)]);
}

const serveProgram = (script) => (request, response) =>
  response.end(zip(`${basename(request.url, ".zip")}/chrome-headless-shell`, script));

const quiet = () => {};
let folder = "";
const servers = [];

beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), "rulefold-install-"));
  vi.stubEnv("no_proxy", "127.0.0.1");
});
afterEach(() => {
  for (const server of servers.splice(0)) server.close().closeAllConnections();
  vi.unstubAllEnvs();
  rmSync(folder, { recursive: true, force: true });
});

/** A machine whose download host is a server of the test's own. */
async function withMirror(answer, isRoot = false) {
  const requests = [];
  const server = createServer((request, response) => {
    requests.push(request.url);
    answer(request, response);
  });
  servers.push(server);
  await new Promise((done) => server.listen(0, "127.0.0.1", done));
  const env = { RULEFOLD_BROWSER_MIRROR: `http://127.0.0.1:${server.address().port}/` };
  return { machine: bareMachine(folder, { env, isRoot }), requests };
}

/** An apt-get that notes its calls, and installs by running `install`. */
function fakeApt(install) {
  const log = join(folder, "apt.log");
  writeProgram(
    join(folder, "bin", "apt-get"),
    `#!/bin/sh\necho "$@" >> "${log}"\n[ "$1" = install ] || exit 0\n${install}\n`,
  );
  return () => (existsSync(log) ? readFileSync(log, "utf8").trim().split("\n") : []);
}

// The stand-ins are shell scripts, and there is no download for Linux on Arm.
describe.skipIf(process.platform === "win32" || (process.platform === "linux" && process.arch !== "x64"))(
  "getting a browser",
  () => {
    test("one that is installed is used as it is", async () => {
      const path = writeProgram(join(folder, "bin", "chromium"), workingBrowser());
      const { machine, requests } = await withMirror(serveProgram(""), true);
      const aptCalls = fakeApt("");
      expect(await ensureBrowser(quiet, machine)).toEqual({
        path,
        origin: "system",
        version: expect.stringMatching(/\/\d+\./),
      });
      expect([...requests, ...aptCalls()]).toEqual([]);
    });

    test.runIf(process.platform === "linux")("root gets it from apt", async () => {
      const path = join(folder, "bin", "chromium-headless-shell");
      const aptCalls = fakeApt(`/bin/cp "${writeProgram(join(folder, "package"), workingBrowser())}" "${path}"`);
      const { machine, requests } = await withMirror(serveProgram(""), true);
      expect(await ensureBrowser(quiet, machine)).toMatchObject({ path, origin: "system" });
      expect(aptCalls()).toEqual(["update -qq", "install -y -qq --no-install-recommends chromium-headless-shell"]);
      expect(requests).toEqual([]);
    });

    test("anyone else downloads it, once", async () => {
      const aptCalls = fakeApt("");
      const { machine, requests } = await withMirror(serveProgram(workingBrowser()));
      const first = await ensureBrowser(quiet, machine);
      expect(first).toMatchObject({ origin: "download", path: expect.stringContaining(downloadFolder(machine)) });
      expect(await ensureBrowser(quiet, machine)).toEqual(first);
      expect(requests).toEqual([expect.stringMatching(/^\/[\d.]+\/[\w-]+\/chrome-headless-shell-[\w-]+\.zip$/)]);
      expect(readdirSync(downloadFolder(machine))).toEqual(["chrome-headless-shell"]);
      expect(aptCalls()).toEqual([]);
    });

    test("when the installed one will not start and apt fails, it is downloaded", async () => {
      writeProgram(join(folder, "bin", "chromium-browser"), brokenBrowser);
      fakeApt("exit 100");
      const { machine } = await withMirror(serveProgram(workingBrowser()), true);
      expect((await ensureBrowser(quiet, machine)).origin).toBe("download");
    });

    test.each([
      ["is not there", (_, response) => response.writeHead(404).end(), "404"],
      [
        "is not an archive",
        (_, response) => response.end("Please log in to the hotel's network"),
        "could not be unpacked",
      ],
      ["will not start", serveProgram(brokenBrowser), "libnss3.so is missing"],
      ["is for another system", serveProgram("#!/no/such/loader\n"), "the system cannot run it"],
    ])("a download that %s leaves nothing, and the user is told what to do", async (_, answer, text) => {
      const { machine } = await withMirror(answer);
      await expect(ensureBrowser(quiet, machine)).rejects.toMatchObject({
        diagnostic: { code: "no-browser", message: expect.stringContaining(text), hint: installAdvice(machine) },
      });
      expect(readdirSync(downloadFolder(machine))).toEqual([]);
    });

    const partOfIt = (response, then) => response.writeHead(200, { "content-length": 1000 }).write("PK", then);
    const redirected = (answer) => (request, response) =>
      request.url === "/moved" ? answer(request, response) : response.writeHead(302, { location: "/moved" }).end();

    test.each([
      ["is never answered", () => {}, "nothing came for 1 s"],
      ["stalls", (_, response) => partOfIt(response), "nothing came for 1 s"],
      ["is cut off", (_, response) => partOfIt(response, () => response.destroy()), "failed or was lost"],
      ["is reset after a redirect", redirected(({ socket }) => socket.resetAndDestroy()), "failed or was lost"],
      ["is redirected for ever", (_, response) => response.writeHead(302, { location: "/" }).end(), "redirect"],
    ])("a download that %s is given up, with its connection closed", async (_, answer, text) => {
      withTimeLimits({ downloadSilence: 1000 });
      const { machine } = await withMirror(answer);
      await expect(downloadBrowser({ machine, say: quiet, tryOut: async () => {} })).rejects.toThrow(text);
      expect(readdirSync(downloadFolder(machine))).toEqual([]);
      await expect.poll(() => promisify(servers[0].getConnections).call(servers[0])).toBe(0);
    });

    test("a large program comes whole by way of a redirect", async () => {
      const script = `#!/bin/sh\n${Array.from({ length: 200_000 }, (_, at) => `# ${at * at}\n`).join("")}`;
      const { machine, requests } = await withMirror(
        redirected((_, response) => serveProgram(script)({ url: requests[0] }, response)),
      );
      const path = await downloadBrowser({ machine, say: quiet, tryOut: async () => {} });
      expect(readFileSync(path, "utf8") === script).toBe(true);
    });

    test("what a killed download left is cleared, and one under way is not", async () => {
      let finish: (() => void) | undefined;
      const { machine } = await withMirror((request, response) => {
        finish = () => serveProgram("whole")(request, response);
      });
      const underWay = downloadBrowser({ machine, say: quiet, tryOut: async () => {} });
      await expect.poll(() => finish, { timeout: 30_000 }).toBeDefined();
      const before = readdirSync(downloadFolder(machine));
      writeProgram(join(downloadFolder(machine), ".download-killed", "browser.zip"), "PK");
      writeProgram(join(folder, "bin", "chromium"), workingBrowser());
      await ensureBrowser(quiet, machine);
      expect(readdirSync(downloadFolder(machine))).toEqual(before);
      finish();
      expect(readFileSync(await underWay, "utf8")).toBe("whole");
    });

    test("one that is too old is replaced by a download, until it is updated", async () => {
      const path = writeProgram(join(folder, "bin", "chromium"), oldBrowser());
      const { machine } = await withMirror(serveProgram(workingBrowser()));
      const said = [];
      expect((await ensureBrowser((line) => said.push(line), machine)).origin).toBe("download");
      expect(said[0]).toContain(`${path} is too old: it is version 130`);
      expect((await checkBrowser(machine)).origin).toBe("download");
      writeProgram(path, workingBrowser());
      expect((await checkBrowser(machine)).path).toBe(path);
    });

    test.runIf(process.platform === "linux")("an apt that hangs is given up", async () => {
      withTimeLimits({ aptUpdate: 100, aptInstall: 100 });
      writeProgram(join(folder, "bin", "apt-get"), silentBrowser);
      await expect(ensureBrowser(quiet, bareMachine(folder, { isRoot: true }))).rejects.toThrow(
        "apt failed: it did not finish in",
      );
    });

    test("downloads can be turned off", async () => {
      const machine = bareMachine(folder);
      await expect(ensureBrowser(quiet, machine)).rejects.toThrow("RULEFOLD_BROWSER_MIRROR turns it off");
      expect(existsSync(downloadFolder(machine))).toBe(false);
    });

    test("a chosen browser that will not start is reported, not replaced", async () => {
      const { machine, requests } = await withMirror(serveProgram(workingBrowser()));
      machine.env.RULEFOLD_BROWSER = writeProgram(join(folder, "mine"), brokenBrowser);
      await expect(ensureBrowser(quiet, machine)).rejects.toMatchObject({
        diagnostic: { code: "browser-start", message: expect.stringContaining("libnss3.so is missing") },
      });
      expect(requests).toEqual([]);
    });
  },
);

test.each([
  ["linux", ["apt-get"], false, 'Run "sudo apt-get install chromium"'],
  ["linux", ["apt-get", "snap"], false, 'Run "sudo snap install chromium"'],
  ["linux", ["dnf"], true, 'Run "dnf install chromium"'],
  ["darwin", ["brew"], false, 'Run "brew install --cask google-chrome"'],
  ["darwin", [], false, "Install Chrome from"],
  ["win32", [], false, 'Run "winget install Google.Chrome"'],
])("the advice on %s with %j fits the computer", (platform, commands, isRoot, advice) => {
  const isProgram = (path) => commands.includes(basename(path));
  expect(installAdvice({ platform, isRoot, isProgram, env: { PATH: "/bin" } })).toContain(advice);
});
