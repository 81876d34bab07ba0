/** What bytes 0x80 to 0x9F are in Windows-1252. Node's own decoder reads them as Latin-1 in some versions. */
const WINDOWS_1252 = "€\u0081‚ƒ„…†‡ˆ‰Š‹Œ\u008dŽ\u008f\u0090‘’“”•–—˜™š›œ\u009džŸ";

function utf16Order(bytes: Uint8Array): "utf-16le" | "utf-16be" | undefined {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return "utf-16le";
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return "utf-16be";
  // Without a mark, Latin text shows itself by a zero in every other byte.
  const start = bytes.subarray(0, 200);
  const zeros = (parity: number): number => start.filter((byte, at) => byte === 0 && at % 2 === parity).length;
  if (zeros(1) > start.length / 4 && zeros(0) === 0) return "utf-16le";
  return zeros(0) > start.length / 4 && zeros(1) === 0 ? "utf-16be" : undefined;
}

function decodeBytes(bytes: Uint8Array): string {
  const order = utf16Order(bytes);
  if (order) return new TextDecoder(order).decode(bytes);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return Array.from(bytes, (byte) => WINDOWS_1252[byte - 0x80] ?? String.fromCharCode(byte)).join("");
  }
}

/** A file's text with plain line ends, however it was saved; undefined when it is not text. */
export function decodeText(bytes: Uint8Array): string | undefined {
  const text = decodeBytes(bytes);
  return text.includes("\0") ? undefined : text.replace(/\r\n?/g, "\n").normalize("NFC");
}

const MARKUP = /^[ \u00a0>]{0,200}(?:[-+*>]|#{1,6}|\d{1,9}[.)]|```\w*)[ \u00a0]+|^[|:-][-|: \u00a0]+$/gm;

/** A no-break space after `#` or `-`, or among a table's dashes, would keep Markdown from seeing what the writer sees. */
export function withPlainMarkup(markdown: string): string {
  return markdown.includes("\u00a0") ? markdown.replace(MARKUP, (marks) => marks.replaceAll("\u00a0", " ")) : markdown;
}
