import { createHash } from "node:crypto";

export function hashOf(...texts: readonly (string | Uint8Array)[]): string {
  return texts.reduce((hash, text) => hash.update(`${text.length} `).update(text), createHash("sha256")).digest("hex");
}
