import { readFileSync, writeFileSync } from "node:fs";
import { inflateSync } from "node:zlib";
import { expect, onTestFinished, vi } from "vitest";
import { folderOf } from "./campaign.ts";
import { run } from "./cli.ts";
import { openPdf } from "./pdf.ts";

/** Works in a new folder with these files, and with settings of its own. */
export function workIn(files = {}) {
  const [folder, home] = [folderOf(files), process.cwd()];
  process.chdir(folder);
  vi.stubEnv("RULEFOLD_CONFIG", folderOf({}));
  onTestFinished(() => {
    process.chdir(home);
    vi.unstubAllEnvs();
  });
  return folder;
}

/** Runs a command that must succeed. */
export async function ok(...args) {
  const result = await run(...args);
  expect(result.code, result.stderr).toBe(0);
  return result;
}

export const jsonFrom = async (...args) => JSON.parse((await ok(...args, "--json")).stdout);
export const jsonIn = (path) => JSON.parse(readFileSync(path, "utf8"));

/** Types into a sheet and saves it, as a viewer that runs no scripts does. */
export async function typeInto(path, typed, out = path) {
  const pdf = await openPdf(readFileSync(path));
  const fields = await pdf.getFieldObjects();
  for (const [name, value] of Object.entries(typed))
    pdf.annotationStorage.setValue(fields[name].find(({ type }) => type).id, { value });
  writeFileSync(out, await pdf.saveDocument());
  await pdf.destroy();
}

/** A PDF's bytes, and those of every compressed stream in it. */
export function inflated(bytes) {
  const text = bytes.toString("latin1");
  const streams = [...text.matchAll(/>>\s*stream\r?\n(.*?)endstream/gs)].flatMap(([, data]) => {
    try {
      return inflateSync(Buffer.from(data, "latin1")).toString("latin1");
    } catch {
      return [];
    }
  });
  return [text, ...streams];
}
