// The made-up book as a folder of Markdown, with a file for each chapter.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";

export const fileOf = (chapter) => `${String(chapter + 1).padStart(2, "0")}.md`;
const row = (cells) => `| ${cells.join(" | ")} |`;

function runText({ text, bold, link, chapter }) {
  if (link) return `[${link}](${fileOf(chapter)}#${link.toLowerCase().replaceAll(" ", "-")})`;
  return bold ? `**${bold}**` : text;
}

const BLOCKS = {
  paragraph: ({ runs }) => runs.map(runText).join(""),
  heading: ({ title }) => `### ${title}`,
  list: ({ items }) => items.map((item) => `- ${item}`).join("\n"),
  box: ({ title, text }) => `> [!note] ${title}\n> ${text}`,
  table: ({ caption, head, rows }) =>
    [`Table: ${caption}\n`, row(head), row(head.map(() => "---")), ...rows.map(row)].join("\n"),
};

export function writeMarkdown(chapters, folder) {
  mkdirSync(folder, { recursive: true });
  for (const [at, { title, sections }] of chapters.entries()) {
    const parts = sections.flatMap((section) => [
      `## ${section.title}`,
      ...section.blocks.map((block) => BLOCKS[block.kind](block)),
    ]);
    writeFileSync(join(folder, fileOf(at)), `${[`# ${title}`, ...parts].join("\n\n")}\n`);
  }
}
