import fontkit from "@pdf-lib/fontkit";

export interface FontDescription {
  readonly family: string;
  readonly weight: number;
  readonly italic: boolean;
  readonly variable: boolean;
}

/** What fontkit has but does not declare. */
interface Tables {
  readonly directory: { readonly tables: Record<string, { offset: number; length: number }> };
  readonly "OS/2"?: { readonly usWeightClass: number };
  getName(key: string): string | null;
}

const SIGNATURES = ["\0\x01\0\0", "OTTO", "true"];

/** What a TrueType or OpenType file says of itself. Undefined if it is not one, or is cut short. */
export function describeFont(bytes: Uint8Array): FontDescription | undefined {
  if (!SIGNATURES.includes(String.fromCharCode(...bytes.subarray(0, 4)))) return undefined;
  try {
    const font = fontkit.create(bytes) as ReturnType<typeof fontkit.create> & Tables;
    const { tables } = font.directory;
    const isWhole = Object.values(tables).every(({ offset, length }) => offset + length <= bytes.length);
    const family = font.getName("preferredFamily") ?? font.familyName;
    if (!isWhole || !family || font.characterSet.length === 0) return undefined;
    const weight = font["OS/2"]?.usWeightClass ?? 400;
    return { family, weight, italic: font.italicAngle !== 0, variable: "fvar" in tables };
  } catch {
    return undefined;
  }
}
