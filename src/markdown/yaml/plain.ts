import { followAliases, refusalOfText } from "./limits.ts";
import { parseAsTyped } from "./typing.ts";

/** YAML with every scalar left as text. */
export type Plain = string | null | Plain[] | Map<Plain, Plain>;

/** Another program's YAML, within our limits. If it cannot be read, the offset at which it goes wrong. */
export function readPlainYaml(text: string): Plain | number {
  const refusal = refusalOfText(text);
  if (refusal) return refusal.offset;
  const { document } = parseAsTyped(text);
  if (document.errors[0]) return document.errors[0].pos[0];
  const aliases = followAliases(document);
  return aliases instanceof Map ? document.toJS({ mapAsMap: true, maxAliasCount: -1 }) : aliases.offset;
}
