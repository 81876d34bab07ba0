import type { Plugin } from "../plugin.ts";
import type { Edit } from "../source-text.ts";
import { type TypedLine, typedLines } from "../typed-lines.ts";

/** A second bar, or a row of dashes, would make it a table. */
const VERSE = /^ *\|(?: (?![ :-]*-[ :-]*$)(?:[^|\\]|\\.?)*)?$/;

function editsOf(lines: readonly TypedLine[], text: string): Edit[] {
  return lines.flatMap((line, at): Edit[] => {
    const edits: Edit[] = [];
    if (VERSE.test(line.text)) {
      const start = text.indexOf("|", line.start);
      const [typed = "", indent = ""] =
        /^\| ?( *)(?:\d{1,9}(?=[.)] )|[-+#>=:]|\*(?= ))?/.exec(text.slice(start, line.end)) ?? [];
      // The line must not be taken for a list or a heading, nor an empty one end the paragraph.
      const words = typed.replace(/^\| */, "");
      const first = words ? `&#${words.charCodeAt(0)};${words.slice(1)}` : line.text.trim() === "|" ? "&nbsp;" : "";
      edits.push({ start, end: start + typed.length, text: "&nbsp;".repeat(indent.length) + first });
    }
    if (VERSE.test(lines[at + 1]?.text ?? "")) edits.push({ start: line.end, end: line.end, text: "  " });
    return edits;
  });
}

/** Pandoc's lines of verse, each of which starts with a bar. One that is indented goes on with the line above. */
export const lineBlocks: Plugin = {
  rewrite({ source, flavour }) {
    if (!flavour.pandoc) return;
    const runs: TypedLine[][] = [];
    let run: TypedLine[] | undefined;
    for (const line of typedLines(source.text)) {
      const [first] = run ?? [];
      const goesOn = first?.depth === line.depth && line.indent > first.indent;
      if (!goesOn && !/^ *\|/.test(line.text)) run = undefined;
      else if (!run?.push(line)) run = runs[runs.push([line]) - 1];
    }
    const isVerse = ({ text, end }: TypedLine): boolean =>
      text.length < 2000 && (VERSE.test(text) || !text.includes("|")) && !source.isCode(end - text.trim().length);
    source.edit(runs.filter((lines) => lines.every(isVerse)).flatMap((lines) => editsOf(lines, source.text)));
  },
};
