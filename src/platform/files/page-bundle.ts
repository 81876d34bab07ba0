import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { packageRoot } from "./package-paths.ts";

export interface PageBundle {
  /** The text of each, by name. Every page has a `main.js`. */
  readonly files: { readonly "main.js": string; readonly [name: string]: string };
  /** Those of the libraries in the scripts. */
  readonly licences: string;
}

/** One of the `PAGES` of scripts/bundle.mjs. A checkout builds it when it is stale; an installed package came with it. */
export async function pageBundle(name: string): Promise<PageBundle> {
  if (!existsSync(join(packageRoot, "src", "documents")))
    return JSON.parse(readFileSync(join(packageRoot, "dist", `${name}.json`), "utf8"));
  const bundler = await import(pathToFileURL(join(packageRoot, "scripts", "bundle.mjs")).href);
  return bundler.freshPage(name);
}
