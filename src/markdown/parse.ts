import type { SourceFile } from "../diagnostics/place.ts";
import type { Report } from "../diagnostics/report.ts";
import { flavourOf } from "./flavour.ts";
import { fieldsIn, takeFrontMatter } from "./front-matter.ts";
import { checkMarkdownLimits } from "./limits.ts";
import type { Passage } from "./nodes.ts";
import { type Remember, treeOf } from "./parser/tree.ts";
import type { Reading } from "./plugin.ts";
import { PLUGINS } from "./plugins.ts";
import { audienceOf } from "./secrets/audience.ts";
import type { Setting } from "./setting.ts";
import { SourceText } from "./source-text.ts";

/** Reads Markdown of any dialect as mdast. Links to other notes and embeds are left for the project to look up. */
export function parseMarkdown(
  file: SourceFile,
  report: Report,
  setting: Setting = {},
  remember: Remember = (_, parse) => parse(),
): Passage {
  checkMarkdownLimits(file);
  const { doubt } = audienceOf(file);
  if (doubt) report.add(doubt);
  const source = SourceText.withPlainLineEnds(file);
  const flavour = flavourOf(source, setting);
  const yaml = takeFrontMatter(source);
  const field = (key: string): string | undefined => fieldsIn(yaml).get(key.toLowerCase())?.join(", ").slice(0, 500);
  const reading: Reading = { source, report, flavour, setting, field };
  for (const { rewrite } of PLUGINS) rewrite?.(reading);
  const passage: Passage = { file, tree: treeOf(reading, PLUGINS, remember) };
  for (const { mend } of PLUGINS) mend?.(passage, reading);
  if (yaml) passage.tree.children.unshift(yaml);
  return passage;
}
