import type { SourceFile } from "../diagnostics/place.ts";
import type { Report } from "../diagnostics/report.ts";
import type { Passage } from "../markdown/nodes.ts";
import { parseMarkdown } from "../markdown/parse.ts";
import { cached } from "../platform/cache/cache.ts";
import { piecesOf } from "./stored-pieces.ts";
import { settingOf } from "./surroundings.ts";

/** A file's tree, which in the preview is the last reading's if the text is the same. So nothing may change it. */
export function cachedMarkdown(file: SourceFile, report: Report): Passage {
  const setting = settingOf(file, report);
  const key = [file.path, file.root ?? "", file.secretLabel ?? "", JSON.stringify(setting)];
  return cached(["markdown", ...key], report, (own) => parseMarkdown(file, own, setting, piecesOf(file.path)), {
    inMemoryOnly: true,
    isCurrent: (passage) => passage.file.text === file.text,
  });
}
