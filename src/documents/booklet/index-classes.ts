/** A name with its words in the singular, as far as English endings tell. Both sides of a comparison pass through it. */
function stemmed(text: string): string {
  const words = text.toLowerCase().match(/[\p{L}\p{N}]+(?:-[\p{L}\p{N}]+)*(?:['’]s\b)?/gu) ?? [];
  return words
    .map((word) =>
      word
        .replace(/['’]s$/, "")
        .replace(/ves$/, "f")
        .replace(/ies$/, "y")
        .replace(/e?s$|e$/, ""),
    )
    .join(" ");
}

export interface ClassFinder {
  /** The class that these words name, and nothing more. */
  exactly(text: string): string[];
  /** The same, or by a first word that only it has: "Lightfoots" for the lightfoot halfling. */
  titled(text: string): string[];
  /** Every class that a heading or a caption speaks of. */
  within(text: string): string[];
}

export function classFinder(classes: readonly string[]): ClassFinder {
  if (classes.length === 0) return { exactly: () => [], titled: () => [], within: () => [] };
  const byKey = new Map<string, string>();
  const byFirstWord = new Map<string, string[]>();
  for (const name of classes) {
    const key = stemmed(name);
    for (const spelling of [key, key.replaceAll("-", " "), key.replaceAll(" ", "-")]) byKey.set(spelling, name);
    const first = stemmed(name.split(" ")[0] ?? "");
    byFirstWord.set(first, [...(byFirstWord.get(first) ?? []), name]);
  }
  const longestFirst = [...byKey].sort(([a], [b]) => b.length - a.length);
  const exactly = (text: string): string[] => [byKey.get(stemmed(text)) ?? []].flat();
  const titled = (text: string): string[] => {
    const sharing = byFirstWord.get(stemmed(text)) ?? [];
    return byKey.has(stemmed(text)) || sharing.length > 1 ? exactly(text) : sharing;
  };
  const within = (text: string): string[] => {
    let rest = ` ${stemmed(text)} `;
    const found = titled(text);
    for (const [key, name] of longestFirst) {
      if (rest.includes(` ${key} `)) found.push(name);
      rest = rest.replaceAll(` ${key} `, " | ");
    }
    return [...new Set(found)];
  };
  return { exactly, titled, within };
}
