import { Report } from "../../src/diagnostics/report.ts";
import { plainBook } from "../../src/documents/booklet/plain-book.ts";
import { parseMarkdown } from "../../src/markdown/parse.ts";

/** A book from one file's Markdown, or from several by name. */
export function bookOf(source: string | Record<string, string>) {
  const files = typeof source === "string" ? { "notes.md": source } : source;
  const passages = Object.entries(files).map(([path, text]) => parseMarkdown({ path, text }, new Report()));
  return plainBook(passages, "Untitled");
}

export function markdownTable(header: unknown[], rows: unknown[][]): string {
  return `${[header, header.map(() => "---"), ...rows].map((row) => `| ${row.join(" | ")} |`).join("\n")}\n`;
}
