import { basename, join } from "node:path";
import { Report } from "../../src/diagnostics/report.ts";
import { bookOf } from "../../src/documents/booklet/book.ts";
import { openProject } from "../../src/load/open.ts";
import { treeFor } from "../../src/markdown/secrets/edition.ts";
import { folderOf } from "./campaign.ts";
import { sketch } from "./dialects.ts";

/** A folder of notes as each audience reads it, with every message that a check would give. */
export function readNotes(files: Record<string, string>, name = "") {
  const report = new Report();
  const project = openProject(join(folderOf(files), name), report);
  const book = bookOf(project, report);
  const textFor = (audience): string =>
    project.source.passages
      .flatMap((passage) => treeFor(audience, passage) ?? [])
      .map((tree) => sketch({ ...tree, children: tree.children.filter(({ type }) => type !== "yaml") }))
      .join(" / ");
  const messages = report.diagnostics.map(
    ({ place, code }) => `${basename(place?.file.path ?? "")}:${place?.line} ${code}`,
  );
  return { book, gm: textFor("gm"), players: textFor("players"), messages };
}
