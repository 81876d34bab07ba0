import type { Paragraph, PhrasingContent, Text } from "mdast";

export type Line = PhrasingContent[];

function textLines(node: Text): Text[] {
  const values = node.value.split(/\r?\n/);
  if (values.length === 1 || !node.position) return values.map((value) => ({ ...node, value }));
  const { start } = node.position;
  return values.map((value, at) => {
    const from = at === 0 ? start : { line: start.line + at, column: 1 };
    const end = { line: from.line, column: from.column + value.length };
    return { type: "text", value, position: { start: from, end } };
  });
}

/** A paragraph's content, line by line as it was typed. A hard break stays at the end of its line. */
export function linesOf(paragraph: Paragraph): Line[] {
  let line: Line = [];
  const lines = [line];
  const newLine = (): void => {
    line = [];
    lines.push(line);
  };
  for (const child of paragraph.children) {
    const pieces = child.type === "text" ? textLines(child) : [child];
    pieces.forEach((piece, at) => {
      if (at > 0) newLine();
      if (piece.type !== "text" || piece.value !== "") line.push(piece);
    });
    if (child.type === "break") newLine();
  }
  return lines;
}

/** The reverse of `linesOf`. */
export function paragraphOf(lines: readonly Line[]): Paragraph {
  const children: PhrasingContent[] = [];
  const append = (node: PhrasingContent): void => {
    const last = children.at(-1);
    if (node.type === "text" && last?.type === "text") last.value += node.value;
    else children.push({ ...node });
  };
  for (const line of lines) {
    if (children.length > 0 && children.at(-1)?.type !== "break") append({ type: "text", value: "\n" });
    line.forEach(append);
  }
  if (children.at(-1)?.type === "break") children.pop();
  const start = lines[0]?.[0]?.position?.start;
  const end = lines.at(-1)?.at(-1)?.position?.end;
  return { type: "paragraph", children, position: start && end && { start, end } };
}
