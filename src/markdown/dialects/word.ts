import { startOf } from "../../diagnostics/place.ts";
import { quoted } from "../../diagnostics/words.ts";
import type { Plugin } from "../plugin.ts";
import { eachNode } from "../walk.ts";

/** What the Markdown of a Word document does not hold: its pictures, and word of what was left out. */
export const word: Plugin = {
  mend({ tree, file }, { report }) {
    if (!file.conversion) return;
    const { pictures, leftOut, stamp } = file.conversion;
    eachNode(tree, (node) => {
      if (node.type === "image") node.url = pictures[node.url] ?? node.url;
    });
    for (const { line, what } of leftOut)
      report.warn(
        "word-left-out",
        { file, line, column: 1 },
        `${what} cannot be printed, so it is left out`,
        "Put ordinary text, or a PNG or JPEG picture, in its place in the document.",
      );
    if (stamp)
      report.warn(
        "maybe-secret-file",
        startOf(file),
        `its pages are marked ${quoted(stamp)}, so this file is kept from the players`,
        'To let them have it, make its first line "audience: players".',
      );
  },
};
