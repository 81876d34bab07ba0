/** The name of a file that opens its folder. */
export const INDEX_NAME = /^(?:_?index|read-?me|home)\.\w+$/i;

/** A title from the name of a file or folder, less the number that only puts it in order. */
export function titleFromName(name: string): string {
  const unnumbered = name.replace(/^(?:\d{4}-\d\d-\d\d-|0\d{1,2}[\s._-]+|\d{1,3}(?:[_-]|\.? - |\. ))(?=\p{L})/u, "");
  // In a name with spaces, or in a date, a hyphen is meant as one.
  const words = unnumbered.replace(unnumbered.includes(" ") ? /_+/g : /_+|(?<!\d)-+|-+(?!\d)/g, " ").trim();
  return (words || name).replace(/^./u, (letter) => letter.toUpperCase());
}
