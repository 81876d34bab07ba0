import type { PdfWriter } from "../writer.ts";
import { pdfText } from "./source.ts";

export interface Start {
  readonly title: string;
  /** A reference. */
  readonly page: string;
}

/** The catalogue's entry for a bookmark at each start. One alone needs none. */
export function outlineEntry(file: PdfWriter, starts: readonly Start[]): string {
  if (starts.length < 2) return "";
  const outline = file.reserve();
  const marks = starts.map(() => file.reserve());
  starts.forEach(({ title, page }, at) => {
    const beside = (at > 0 ? `/Prev ${marks[at - 1]}` : "") + (marks[at + 1] ? `/Next ${marks[at + 1]}` : "");
    file.set(
      marks[at] as string,
      `<</Title${pdfText(title)}/Parent ${outline}${beside}/Dest[${page}/XYZ null null null]>>`,
    );
  });
  return `/Outlines ${file.set(outline, `<</Type/Outlines/First ${marks[0]}/Last ${marks.at(-1)}/Count ${marks.length}>>`)}`;
}
