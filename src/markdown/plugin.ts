import type { PluggableList } from "unified";
import type { Report } from "../diagnostics/report.ts";
import type { Flavour } from "./flavour.ts";
import type { Passage } from "./nodes.ts";
import type { Setting } from "./setting.ts";
import type { SourceText } from "./source-text.ts";

/** What a plugin may know of the file being read. */
export interface Reading {
  readonly source: SourceText;
  readonly report: Report;
  readonly flavour: Flavour;
  readonly setting: Setting;
  /** A plain value from the front matter. */
  readonly field: (key: string) => string | undefined;
}

/** A stretch of a file that is parsed by itself. Its tree is remembered, so it may depend on nothing but this. */
export interface Piece {
  readonly text: string;
  readonly curly: Flavour["curly"];
}

/** One feature of Markdown or of a dialect. It takes part in any of the three steps of reading. */
export interface Plugin {
  /** Edits the text before it is parsed. */
  readonly rewrite?: (reading: Reading) => void;
  /** Gives the remark plugins that a piece needs. */
  readonly syntax?: (piece: Piece) => PluggableList;
  /** Changes the tree in place. */
  readonly mend?: (passage: Passage, reading: Reading) => void;
}
