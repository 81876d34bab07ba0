import { readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { checkout } from "./checkout.ts";

const bin = ["bin/rulefold.js"];
const source = {
  "src/cli/main.ts": 'console.log((await import("./word.ts")).word);',
  "src/cli/word.ts": 'export const word: string = "one";',
};
const inDist = (root) => readdirSync(join(root, "dist"));
const builtAt = (root) => statSync(join(root, "dist", "bundle.json")).mtimeMs;

test("a checkout builds when the source has changed, and only then", async () => {
  const { root, write, node } = checkout(source);
  expect((await node(bin)).stdout).toBe("one");
  const first = builtAt(root);
  expect((await node(bin)).stdout).toBe("one");
  expect(builtAt(root)).toBe(first);
  write("src/cli/word.ts", 'export const word = "two";');
  expect((await node(bin)).stdout).toBe("two");
});

test("runs that race to build all work", async () => {
  const { root, node } = checkout(source);
  const runs = await Promise.all([1, 2, 3, 4].map(() => node(bin)));
  expect(runs).toEqual(Array(4).fill({ status: 0, stdout: "one", stderr: "" }));
  expect(inDist(root).filter((name) => name.startsWith("."))).toEqual([]);
});

test("a damaged bundle is built again", async () => {
  const { root, write, node } = checkout(source);
  write("dist/bundle.json", "{");
  expect((await node(bin)).stdout).toBe("one");
  rmSync(
    join(
      root,
      "dist",
      inDist(root).find((name) => name.startsWith("word")),
    ),
  );
  expect((await node(bin)).stdout).toBe("one");
});

test("a rebuild keeps the files that a run under way may need, but packing does not", async () => {
  const { root, write, node } = checkout(source);
  const words = () => inDist(root).filter((name) => name.startsWith("word"));
  await node(bin);
  write("src/cli/word.ts", 'export const word = "three";');
  await node(bin);
  expect(words()).toHaveLength(2);
  await node(["scripts/prepare.mjs"]);
  expect(words()).toHaveLength(1);
});

test("source that does not compile fails, rather than running the old bundle", async () => {
  const { write, node } = checkout(source);
  await node(bin);
  write("src/cli/word.ts", "export const = ;");
  expect(await node(bin)).toEqual({ status: 1, stdout: "", stderr: expect.stringContaining("word.ts:1") });
});

test("an installed copy finds its content and pages, runs bundled libraries and writes nothing", async () => {
  const { root, node } = checkout({
    "src/cli/main.ts": `import { parse } from "yaml"; import { contentFolder } from "../platform/files/package-paths.ts";
      import { pageBundle } from "../platform/files/page-bundle.ts";
      console.log(parse("a: 1").a, contentFolder);
      for (const name of ["characters", "preview"]) console.log(/\\w+ one/.exec((await pageBundle(name)).files["main.js"])[0]);`,
  });
  await node(["scripts/prepare.mjs"]);
  for (const path of ["src", "scripts"]) rmSync(join(root, path), { recursive: true });
  const before = [builtAt(root), inDist(root)];
  expect((await node(bin)).stdout).toBe(`1 ${join(root, "content")}\npage one\npreview one`);
  expect([builtAt(root), inDist(root)]).toEqual(before);
  expect(readFileSync(join(root, "dist", "LICENCES.txt"), "utf8")).toMatch(/^== yaml [\s\S]*Copyright/);
  expect(readFileSync(join(root, "types", "api", "index.d.ts"), "utf8")).toContain("load: number");
  const library = 'console.log((await import("rulefold")).load, (await import("rulefold/procedures")).roll)';
  expect((await node(["--input-type=module", "--eval", library])).stdout).toBe("1 2");
});

test("a checkout builds the page's script when it is asked for, and again when its source has changed", async () => {
  const { root, write, node } = checkout({
    ...source,
    "ask.mjs":
      'import { freshPage } from "./scripts/bundle.mjs"; console.log((await freshPage("characters")).files["main.js"]);',
  });
  await node(bin);
  expect(inDist(root)).not.toContain("characters.json");
  expect((await node(["ask.mjs"])).stdout).toContain("page one");
  write("src/documents/characters-page/in-page/main.ts", 'console.log("page three");');
  expect((await node(["ask.mjs"])).stdout).toContain("page three");
});
