import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Templates } from "../documents/html/templates.ts";
import { templatesFolder } from "./package-paths.ts";

/** Every file of one folder in templates/, such as `booklet` or `sheet`. */
export function readTemplates(document: string): Templates {
  const folder = join(templatesFolder, document);
  const files = readdirSync(folder, { withFileTypes: true }).filter((entry) => entry.isFile());
  return Object.fromEntries(files.map(({ name }) => [name, readFileSync(join(folder, name), "utf8")]));
}
