import fontkit from "@pdf-lib/fontkit";

/** The code points that a font file can draw. */
export function charactersOf(font: Uint8Array): ReadonlySet<number> {
  return new Set(fontkit.create(font).characterSet);
}
