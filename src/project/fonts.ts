import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { cssString } from "../documents/html/css.ts";
import type { Look, OwnFont } from "../documents/look.ts";
import { packageRoot } from "./package-paths.ts";

const FAMILIES = ["Alegreya", "Alegreya Sans"] as const;
const WEIGHT_NAMES = { 400: "Regular", 500: "Medium", 700: "Bold" } as const;

export interface Face {
  readonly family: (typeof FAMILIES)[number] | "Source Sans 3";
  readonly weight: keyof typeof WEIGHT_NAMES;
  readonly italic?: boolean;
}

/** Each style is a static file of its own: Chromium embeds variable and synthesised faces as Type 3. */
export const TEXT_FACES: readonly Face[] = FAMILIES.flatMap((family) =>
  ([400, 700] as const).flatMap((weight) => [false, true].map((italic) => ({ family, weight, italic }))),
);

/** For what is typed on a sheet: its figures line up by default, and it has Greek and Cyrillic. */
export const ENTRY_FACE: Face = { family: "Source Sans 3", weight: 400 };

/** The whole TrueType file. */
export function fontBytes({ family, weight, italic }: Face): Uint8Array {
  const style = `${weight}${WEIGHT_NAMES[weight]}${italic ? "_Italic" : ""}`;
  const folder = `@expo-google-fonts/${family.toLowerCase().replaceAll(" ", "-")}/${style}`;
  const { resolve } = createRequire(join(packageRoot, "package.json"));
  return readFileSync(resolve(`${folder}/${family.replaceAll(" ", "")}_${style}.ttf`));
}

const SLATE_FACES: readonly Face[] = TEXT_FACES.slice(0, 4).map((face) => ({ ...face, family: "Source Sans 3" }));

/** Every face that a document may use under a look. */
export function fontsOf({ theme, fonts }: Look): (Face | OwnFont)[] {
  return [...TEXT_FACES, ...(theme === "slate" ? SLATE_FACES : []), ...fonts];
}

/** `@font-face` rules with the files inside them, so that a document needs nothing but its own text. */
export function fontCss(faces: readonly (Face | OwnFont)[] = TEXT_FACES): string {
  return faces
    .map(
      (face) =>
        `@font-face { font-family: ${cssString(face.family)}; font-weight: ${face.weight}; ` +
        `font-style: ${face.italic ? "italic" : "normal"}; ` +
        `src: url(data:font/ttf;base64,${Buffer.from("bytes" in face ? face.bytes : fontBytes(face)).toString("base64")}); }`,
    )
    .join("\n");
}
