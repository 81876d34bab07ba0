import { execFile } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, onTestFinished, test } from "vitest";
import { LiveBuild } from "../../src/preview/live-build.ts";
import { PersistentBrowser } from "../../src/preview/persistent-browser.ts";
import { startPreview } from "../../src/preview/server.ts";
import { run } from "../support/cli.ts";
import { folderOf, until } from "../support/preview.ts";

test("answers only its own page's requests, and only with its own files", async () => {
  const folder = folderOf({ "a.md": "# Keep" });
  const preview = await startPreview(folder, { port: 0 });
  onTestFinished(() => preview.close());
  const { port, hostname } = new URL(preview.url);
  const status = (path, headers = {}, method = "GET") =>
    new Promise((resolve, reject) =>
      request({ host: hostname, port, path, headers, method }, (response) => resolve(response.destroy().statusCode))
        .on("error", reject)
        .end(),
    );
  expect(hostname).toBe("127.0.0.1");
  for (const path of ["/", "/preview/main.js", "/pdfjs/pdf.mjs", "/pdfjs/pdf.worker.mjs", "/events"])
    expect(await status(path, { host: `localhost:${port}` }), path).toBe(200);
  for (const path of ["/a.md", join(folder, "a.md"), "/preview/../../package.json", "/pdfjs/%2e%2e/package.json", "/%"])
    expect(await status(path), path).toBe(404);
  for (const headers of [
    { host: `example.test:${port}` },
    { host: `localhost.example.test:${port}` },
    { origin: "http://example.test" },
    { origin: "null" },
    { "sec-fetch-site": "cross-site" },
  ])
    expect(await status("/events", headers), JSON.stringify(headers)).toBe(403);
  expect(await status("/", { "sec-fetch-site": "cross-site", "sec-fetch-dest": "document" })).toBe(200);
  expect(await status("/", {}, "POST")).toBe(405);

  expect(await run("serve", folder, "--port", port)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining(`port ${port} is already in use`),
  });
});

// Only root can start a program as another user.
test.runIf(process.platform === "linux" && process.getuid() === 0)("refuses another user of the computer", async () => {
  const preview = await startPreview(folderOf({ "a.md": "# Keep" }), { port: 0 });
  onTestFinished(() => preview.close());
  const { port } = new URL(preview.url);
  const ask = `exec 3<>/dev/tcp/127.0.0.1/${port}; printf 'HEAD / HTTP/1.0\\r\\nHost: localhost:${port}\\r\\n\\r\\n' >&3; head -1 <&3`;
  const answerTo = async (uid) => (await promisify(execFile)("bash", ["-c", ask], { uid, cwd: "/" })).stdout;
  expect([await answerTo(0), await answerTo(65534)]).toEqual([
    expect.stringContaining("200"),
    expect.stringContaining("403"),
  ]);
});

test("a wrong port or a source that is not there ends the command", async () => {
  expect((await run("serve", "realms", "--port", "70000")).code).toBe(2);
  expect(await run("serve", "relams")).toMatchObject({ code: 1, stderr: expect.stringContaining("realms") });
});

test("the edits that come during a build lead to one more, from the last of them", async () => {
  const folder = folderOf({
    "campaign.yaml": "format: 1\ntitle: First\nchapters: [./a.md]",
    "a.md": "# Keep\n\nOwls.",
  });
  let [builds, view] = [0, undefined];
  const onMake = () => {
    if (++builds > 1) return;
    for (const title of ["Second", "Third", "Last"])
      writeFileSync(join(folder, "campaign.yaml"), `format: 1\ntitle: ${title}\nchapters: [./a.md]`);
  };
  const build = new LiveBuild(folder, { onMake });
  onTestFinished(() => build.close());
  build.subscribe("gm", (latest) => {
    view = latest;
  });
  await until(() => view.title === "Last" && !view.isBusy);
  expect(builds).toBe(2);
  expect(view.files.map(({ name }) => name)).toEqual(["booklet-gm.pdf"]);
  expect(build.file("booklet.pdf")).toBeUndefined();
});

test("an edit stops the print of the one before it, and the last gives the bytes of a build", async () => {
  const chapter = (title, word) => `# ${title}\n\n${`The ${word} sleeps by day, and hunts by night.\n\n`.repeat(90)}`;
  const titles = ["Barn", "Cave", "Keep", "Wood"];
  const folder = folderOf(Object.fromEntries(titles.map((title) => [`${title}.md`, chapter(title, "owl")])));
  const build = new LiveBuild(folder, {});
  onTestFinished(() => build.close());
  const [views, words] = [[], ["bat", "fox"]];
  const editNext = () => writeFileSync(join(folder, "Barn.md"), chapter("Barn", words.shift()));
  build.subscribe("booklet", (view) => {
    views.push(view);
    if (view.newPages && words.length === 1) editNext();
  });
  await until(() => views.at(-1).files.length > 0);
  build.setInView("booklet", { from: 4, to: 4 });
  editNext();
  await until(() => words.length === 0 && !views.at(-1).isBusy && !views.at(-1).newPages);

  const distinct = (values) => [...new Set(values)].filter(Boolean);
  expect(distinct(views.map(({ newPages }) => newPages?.version))).toEqual([1, 2]);
  expect(distinct(views.map(({ files }) => files[0]?.version))).toHaveLength(2);
  expect(distinct(views.map(({ messages }) => messages.errors))).toEqual([]);
  const out = folderOf({});
  await run("build", folder, "--only", "booklet", "--out", out);
  expect(readFileSync(join(out, "booklet.pdf")).equals(build.file("booklet.pdf"))).toBe(true);
});

test("one browser serves many builds, and another takes over when it dies", async () => {
  const persistent = new PersistentBrowser();
  onTestFinished(() => persistent.close());
  const first = await persistent.use(async (browser) => browser);
  expect(await persistent.use(async (browser) => browser === first)).toBe(true);
  const second = await persistent.use(async (browser) => {
    if (browser === first) first.process().kill("SIGKILL");
    await browser.newPage();
    return browser;
  });
  expect([first.connected, second.connected]).toEqual([false, true]);
  await persistent.close();
  expect(second.connected).toBe(false);
});
