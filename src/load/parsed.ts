import type { SourceFile } from "../diagnostics/place.ts";
import { Report } from "../diagnostics/report.ts";
import type { Passage } from "../markdown/nodes.ts";
import { parseMarkdown } from "../markdown/parse.ts";
import { recall, remember } from "../platform/cache/memory.ts";

interface Parsed {
  readonly passage: Passage;
  readonly found: Report;
}

/** A file's tree, which is the last reading's if the text is the same. So nothing may change it. */
export function parsed(file: SourceFile, report: Report): Passage {
  const key = JSON.stringify(["markdown", file.path, file.root]);
  const earlier = recall<Parsed>(key);
  const same = earlier?.passage.file.text === file.text ? earlier : undefined;
  const found = same?.found ?? new Report();
  try {
    const passage = same?.passage ?? parseMarkdown(file, found);
    remember(key, { passage, found });
    return passage;
  } finally {
    report.takeFrom(found);
  }
}
