import { isUtf8 } from "node:buffer";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";

/** A file's text with plain line ends, however it was saved; undefined when it is not text. */
export function decodeText(bytes: Uint8Array): string | undefined {
  // A byte order mark outranks the encoding that is named.
  const text = legacyHookDecode(bytes, isUtf8(bytes) ? "utf-8" : "windows-1252");
  return text.includes("\0") ? undefined : text.replace(/\r\n?/g, "\n").normalize("NFC");
}

const MARKUP = /^[ \u00a0>]{0,200}(?:[-+*>]|#{1,6}|\d{1,9}[.)]|```\w*)[ \u00a0]+|^[|:-][-|: \u00a0]+$/gm;

/** A no-break space after `#` or `-`, or among a table's dashes, would keep Markdown from seeing what the writer sees. */
export function withPlainMarkup(markdown: string): string {
  return markdown.includes("\u00a0") ? markdown.replace(MARKUP, (marks) => marks.replaceAll("\u00a0", " ")) : markdown;
}
