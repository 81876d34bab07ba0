import { sha256 } from "@noble/hashes/sha2";
import { bytesToHex } from "@noble/hashes/utils";
import type { Ruleset } from "../../ruleset/ruleset.ts";

/** Where a thing was written is left out, so a campaign keeps its fingerprint when it is moved or its prose is edited. */
function withoutSources(key: string, value: unknown): unknown {
  if (typeof value === "bigint") return String(value);
  if (value instanceof Map || value instanceof Set) return [...value];
  if (typeof value !== "object" || value === null) return value;
  return key === "rule" || key === "procedure" || ("file" in value && "line" in value) ? undefined : value;
}

export function fingerprintOf({ values, tables, requirements, notes, sheet }: Ruleset): string {
  const rules = [values, tables, requirements, notes, sheet?.fields.map(({ name, meaning }) => [name, meaning])];
  return bytesToHex(sha256(JSON.stringify(rules, withoutSources))).slice(0, 16);
}
