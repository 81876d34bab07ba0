import remarkMath from "remark-math";
import { placeOfNode } from "./nodes.ts";
import { narrowed, onlyAt } from "./parser/extension.ts";
import type { Plugin } from "./plugin.ts";
import { replaceNodes } from "./walk.ts";

/** Code and tags are never mathematics, since they may hold a live value or the start of a secret. */
const INSIDE = String.raw`(?:[^$\x60<\n]|<(?![a-z/!])|\n(?![ \t>]*\n))`;
/** Pandoc's test, by which `$5 or $10` is money: no space lies just inside single marks, and no digit just outside. */
const FORMULA = new RegExp(
  String.raw`(?<![\p{L}\d$])(?:\$\$${INSIDE}{1,2000}\$\$|\$(?![\s[]|[\d.]{1,9}(?:,\s|\s\p{L}{2}))${INSIDE}{1,500}(?<![\s\\*_(/-])\$)(?![\d$])`,
  "uy",
);

/** TeX between dollar signs is not read as Markdown, which would take its stars, backslashes and underscores. */
export const maths: Plugin = {
  syntax: ({ text }) =>
    text.includes("$")
      ? [narrowed(remarkMath, {}, (rule) => (rule.name === "mathText" ? [onlyAt(FORMULA, text, rule)] : []))]
      : [],
  mend({ tree, file }, { source, report }) {
    if (!source.text.includes("$")) return;
    replaceNodes(tree, (node) => {
      if (node.type !== "inlineMath") return undefined;
      const { position, value } = node;
      const marks = file.text.startsWith("$$", position?.start.offset) ? "$$" : "$";
      const message = "mathematics is not typeset, so this is printed as it is typed";
      report.warn("maths", placeOfNode(file, node), message, "Write it with plain signs, such as 2 × level or x².");
      return [{ type: "text", value: marks + value.trim() + marks, position }];
    });
  },
};
