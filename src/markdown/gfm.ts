import remarkGfm from "remark-gfm";
import { narrowed } from "./parser/extension.ts";
import type { Plugin } from "./plugin.ts";

/** The rules for bare addresses are tried at every word, which takes half the time of parsing, so each needs a sign. */
const SIGNS: Readonly<Record<string, RegExp>> = {
  emailAutolink: /@/,
  protocolAutolink: /:\/\//,
  wwwAutolink: /www\./i,
};

/** GitHub's Markdown, but for its rule for tables, which `tables` replaces. A lone `~` means "about". */
export const gfm: Plugin = {
  syntax: ({ text }) => [
    narrowed(remarkGfm, { singleTilde: false }, (rule) =>
      rule.name === "table" || SIGNS[rule.name ?? ""]?.test(text) === false ? [] : [rule],
    ),
  ],
};
