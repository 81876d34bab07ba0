import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { fieldLink } from "../../../../src/platform/pdf/form/field.ts";
import { loadFormFont } from "../../../../src/platform/pdf/form/font.ts";

export const ttf = readFileSync(
  createRequire(import.meta.url).resolve("@expo-google-fonts/source-sans-3/400Regular/SourceSans3_400Regular.ttf"),
);
export const font = loadFormFont(ttf);

/** A field's box, placed in points from the top left corner of its page. */
export function box(name, left, top, width, height) {
  const place = `left:${left}pt;top:${top}pt;width:${width}pt;height:${height}pt`;
  return `<a class="box" href="${fieldLink(name)}" style="${place}"></a>`;
}

/** Prints pages of 300 by 420 points. */
export async function printPages(browser, ...pages) {
  const tab = await browser.newPage();
  await tab.setContent(`<!doctype html><style>
    @page { size: 300pt 420pt; margin: 0 }
    body { margin: 0 }
    section { position: relative; height: 400pt }
    section + section { break-before: page }
    .box { position: absolute; box-sizing: border-box; border: 0.75pt solid #999 }
  </style>${pages.map((page) => `<section>${page}</section>`).join("")}`);
  const pdf = await tab.pdf({ preferCSSPageSize: true, tagged: true });
  await tab.close();
  return pdf;
}

export const samplePages = [
  [
    "Character record",
    box("name", 15, 30, 180, 24),
    box("class", 204, 30, 81, 24),
    box("str", 15, 66, 36, 36),
    box("xp", 60, 66, 90, 18),
    box("alive", 165, 66, 12, 12),
    box("weary", 186, 66, 12, 12),
    box("notes", 15, 114, 270, 60),
  ].join(""),
  `<a href="https://example.invalid/a_(b)">Licence</a>${box("épée (off hand)", 15, 30, 120, 18)}`,
];

// Not in the order of the page, to show that the order given is the one kept.
export const sampleFields = [
  { kind: "text", name: "str", value: "14", align: "centre", fontSize: 18, tooltip: "Strength (3d6) \\ Сила" },
  { kind: "text", name: "name", value: "Łukasz Ярослав Ωμέγα", fontSize: 13 },
  { kind: "combo", name: "class", value: "Hedge witch", options: ["Fighter", "Magic-user :)"] },
  { kind: "text", name: "xp", value: "1,234,567,890", align: "right" },
  { kind: "checkbox", name: "alive", checked: true },
  { kind: "checkbox", name: "weary" },
  {
    kind: "text",
    name: "notes",
    multiline: true,
    value: `Office ) Tj (fifty) \\\n${"Owes the ferryman 2½ gp. ".repeat(8)}`,
  },
  { kind: "text", name: "épée (off hand)" },
];
