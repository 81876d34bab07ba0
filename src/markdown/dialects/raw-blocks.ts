import { fencesIn } from "../code.ts";
import type { SourceText } from "../source-text.ts";

const FORMAT = /^\{=(\w+)\}$/;
const BREAK = /\\(?:newpage|clearpage|pagebreak)\b|w:type="page"|#pagebreak/;

/**
 * Pandoc hands a fence or a code span that is marked `{=latex}` to that format alone. HTML is read, as is LaTeX inside a
 * sentence. Of the rest only a page break is kept. Gives where each block that is left out was typed.
 */
export function takeRawBlocks(source: SourceText): number[] {
  if (!source.text.includes("{=")) return [];
  const leftOut: number[] = [];
  source.edit(
    fencesIn(source.text).flatMap(({ start, end, info, body }) => {
      const format = FORMAT.exec(info)?.[1];
      if (!format) return [];
      const lead = /^[ \t>]*/.exec(source.text.slice(start, body.start))?.[0] ?? "";
      const inside = source.text.slice(body.start, body.end);
      if (format.startsWith("html"))
        return [
          { start, end: body.start, text: `${lead}\n` },
          { start: body.end, end, text: lead },
        ];
      if (/\w/.test(inside.replace(BREAK, "").replace(/<\/?w:[^<>]*>/g, ""))) leftOut.push(source.typedOffset(start));
      return { start, end, text: lead + (BREAK.test(inside) ? "\\newpage" : "") };
    }),
  );
  const fences = fencesIn(source.text);
  let next = 0;
  source.edit(
    [...source.text.matchAll(/(?<!`)`([^`\n]{1,1000})`\{=(\w+)\}/g)].flatMap(
      ({ 0: typed, 1: inside = "", 2: format = "", index: start }) => {
        while ((fences[next]?.end ?? Number.POSITIVE_INFINITY) < start) next++;
        const end = start + typed.length;
        if ((fences[next]?.start ?? end) < start || source.isCode(end - 1)) return [];
        const isRead = /^(?:html|latex|tex)/.test(format);
        if (!isRead) leftOut.push(source.typedOffset(start));
        return { start, end, text: isRead ? inside : "" };
      },
    ),
  );
  return leftOut;
}
