import type { SourceFile } from "../diagnostics/place.ts";
import type { Report } from "../diagnostics/report.ts";
import type { Passage } from "../markdown/nodes.ts";
import { parseMarkdown } from "../markdown/parse.ts";
import { cached } from "../platform/cache/cache.ts";
import { piecesOf } from "./stored-pieces.ts";

/** A file's tree, which in the preview is the last reading's if the text is the same. So nothing may change it. */
export function cachedMarkdown(file: SourceFile, report: Report): Passage {
  return cached(
    ["markdown", file.path, file.root ?? ""],
    report,
    (own) => parseMarkdown(file, own, piecesOf(file.path)),
    {
      inMemoryOnly: true,
      isCurrent: (passage) => passage.file.text === file.text,
    },
  );
}
