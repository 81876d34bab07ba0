import { readFileSync } from "node:fs";
import { join } from "node:path";
import { satisfies, subset } from "semver";
import { expect, test } from "vitest";
import { packageRoot } from "../../src/platform/files/package-paths.ts";
import { checkout } from "./checkout.ts";

const lock = (packages) => JSON.stringify({ packages: { "": {}, ...packages } });
const { version } = JSON.parse(readFileSync(join(packageRoot, "node_modules/yaml/package.json"), "utf8"));

/** Runs `npm start` where npm and rulefold only say how they were called, and fail when FAIL is among their arguments. */
async function start(packages, FAIL = "") {
  const echo = (name) => `const args = process.argv.slice(2); console.error("${name}", ...args);
    if (args.includes(process.env.FAIL)) process.exitCode = 1;`;
  const { root, node } = checkout({
    "package-lock.json": lock(packages),
    "npm-cli.js": echo("npm"),
    "src/cli/main.ts": echo("rulefold"),
    "content/campaigns/north/campaign.yaml": "",
    "content/campaigns/south/campaign.yaml": "",
    "content/campaigns/README.md": "",
  });
  const { status, stderr } = await node(["scripts/start.mjs"], { FAIL, npm_execpath: join(root, "npm-cli.js") });
  return { status, calls: stderr.match(/^(npm \w+|rulefold .*|error.*)/gm) };
}

const builds = ["north", "south"].map((name) => `rulefold build ${name} --out ${join("output", name)}`);
const usual = ["rulefold browser install", ...builds];

test("with the dependencies in place, gets a browser and builds each campaign", async () => {
  const packages = { "node_modules/yaml": { version }, "node_modules/for-another-system": { optional: true } };
  expect(await start(packages)).toEqual({ status: 0, calls: usual });
});

test.each([
  ["missing", { "node_modules/absent": { version: "1.0.0" } }],
  ["stale", { "node_modules/yaml": { version: "0.0.1" } }],
])("installs first when a dependency is %s", async (_, packages) => {
  expect(await start(packages)).toEqual({ status: 0, calls: ["npm install", ...usual] });
});

test("stops when the dependencies or the browser cannot be had", async () => {
  expect(await start({ "node_modules/absent": { version: "1.0.0" } }, "install")).toEqual({
    status: 1,
    calls: ["npm install", "error: the dependencies could not be installed"],
  });
  expect(await start({}, "browser")).toEqual({ status: 1, calls: ["rulefold browser install"] });
});

test("one campaign's fault fails the run, but the rest are built", async () => {
  expect(await start({}, "north")).toEqual({ status: 1, calls: usual });
});

test("an option that npm kept for itself stops the run, and the message gives a form that works", async () => {
  const { root, node } = checkout({
    "package-lock.json": lock({}),
    "src/cli/main.ts": 'console.log("Options:\\n  --paper <size>  a5\\n  --test-print  one sheet");',
    "content/campaigns/north/campaign.yaml": "",
  });
  const kept = await node([join(root, "scripts/start.mjs")], { npm_config_test_print: "true" });
  expect(kept).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/npm kept --test-print .*\n.*scripts\/start/),
  });
  expect((await node(["scripts/start.mjs", "--test-print"], { npm_config_fund: "" })).status).toBe(0);
});

test("Node is accepted where `engines` says, which is where every dependency says", async () => {
  const read = (name) => JSON.parse(readFileSync(join(packageRoot, name), "utf8"));
  const { engines } = read("package.json");
  const needs = Object.values(read("package-lock.json").packages).flatMap(
    ({ engines, optional }) => (!optional && engines?.node) || [],
  );
  expect(needs.filter((range) => !subset(engines.node, range))).toEqual([]);

  const { node } = checkout({ "package-lock.json": lock({}), "src/cli/main.ts": "" });
  for (const version of ["18.20.0", "20.18.3", "20.19.0", "21.7.0", "22.12.0", "22.13.0", "24.0.0", "26.1.0"]) {
    const pretend = `Object.defineProperty(process.versions, "node", { value: "${version}" });`;
    const { stderr } = await node([
      "--input-type=module",
      "-e",
      `${pretend} (await import("./scripts/set-up.mjs")).setUp()`,
    ]);
    expect(stderr.includes("Rulefold needs Node"), version).toBe(!satisfies(version, engines.node));
  }
});
