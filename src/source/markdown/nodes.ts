import type { BlockContent, DefinitionContent, Nodes, Parent, Root } from "mdast";
import type { Place, SourceFile } from "../../diagnostics/place.ts";

/** A boxed passage: `> [!why] Title` in the source, or a worked example that the engine made. */
export interface Callout extends Parent {
  type: "callout";
  /** Lower case: `why`, `ruling`, `gm`, `example`, or whatever the writer typed. */
  kind: string;
  title?: string;
  children: (BlockContent | DefinitionContent)[];
}

declare module "mdast" {
  interface BlockContentMap {
    callout: Callout;
  }
  interface RootContentMap {
    callout: Callout;
  }
  interface TableData {
    /** From a `Table: …` line above or below the table, or from the `table` fence that made it. */
    caption?: string;
    /** Small print under the table. */
    note?: string;
  }
}

/** Parsed Markdown, with the file that its positions refer to. */
export interface Passage {
  readonly file: SourceFile;
  readonly tree: Root;
}

export function placeOfNode(file: SourceFile, node: Nodes): Place {
  const { start, end } = node.position ?? { start: { line: 1, column: 1 }, end: undefined };
  const length = end?.line === start.line ? end.column - start.column : undefined;
  return { file, line: start.line, column: start.column, length };
}
