import { sha256 } from "@noble/hashes/sha2";
import { bytesToHex } from "@noble/hashes/utils";

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

function withSortedKeys(_key: string, value: unknown): unknown {
  return isObject(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value;
}

/** A hash of all of a character's JSON but its `checksum`, whatever the order of its keys. */
export function checksumOf(character: object): string {
  return bytesToHex(sha256(JSON.stringify({ ...character, checksum: undefined }, withSortedKeys))).slice(0, 12);
}

export function withChecksum<T extends object>(character: T): T & { readonly checksum: string } {
  return { ...character, checksum: checksumOf(character) };
}

const countStrings = (json: string): number => json.replace(/\\./g, "").split('"').length;

/** Whether text is a character or an array of them, each just as Rulefold wrote it but for its layout. */
export function isUnchangedJson(text: string): boolean {
  try {
    const parsed: unknown = JSON.parse(text.trim());
    const characters = Array.isArray(parsed) ? parsed : [parsed];
    // Parsing drops the first of two like keys, which someone must have typed.
    if (characters.length === 0 || countStrings(text) !== countStrings(JSON.stringify(parsed))) return false;
    return characters.every((each) => isObject(each) && each.checksum === checksumOf(each));
  } catch {
    return false;
  }
}
