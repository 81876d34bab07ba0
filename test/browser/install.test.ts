import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { crc32 } from "node:zlib";
import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { downloadFolder } from "../../src/browser/find.ts";
import { ensureBrowser, installAdvice } from "../../src/browser/install.ts";
import { downloadBrowser } from "../../src/browser/install-download.ts";
import { bareMachine, brokenBrowser, workingBrowser, writeProgram } from "./machines.ts";

/** An uncompressed zip archive of one executable file. */
function zip(path, text) {
  const [name, data] = [Buffer.from(path), Buffer.from(text)];
  const words = (...values) => Buffer.from(Uint16Array.from(values).buffer);
  const longs = (...values) => Buffer.from(Uint32Array.from(values).buffer);
  const about = [words(10, 0, 0, 0, 33), longs(crc32(data), data.length, data.length), words(name.length, 0)];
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
        "the download failed",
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

    test("a download that stops part-way is given up", async () => {
      const { machine } = await withMirror((_, response) => {
        response.writeHead(200, { "content-length": 1000 }).write("PK", () => response.destroy());
      });
      const download = downloadBrowser({ machine, say: quiet, tryOut: async () => {}, patience: 1000 });
      await expect(download).rejects.toThrow("the connection was lost");
      expect(readdirSync(downloadFolder(machine))).toEqual([]);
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
