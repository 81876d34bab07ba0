import { createHash } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { arePicturesLoaded, fillUnits, type Split, splitIntoUnits } from "../../../browser/booklet/units.ts";
import type { OpenProof, PageFont, Proof } from "../../../browser/print.ts";
import type { Report } from "../../../diagnostics/report.ts";
import type { Book } from "../../../documents/book.ts";
import type { Edition } from "../../../documents/booklet/edition.ts";
import { reportMissing, withStandIns } from "../../../documents/booklet/glyphs.ts";
import { bookletHtml, STYLE_SHEETS } from "../../../documents/booklet/html.ts";
import { type Layout, layoutOf } from "../../../documents/booklet/layout.ts";
import { type Manuscript, manuscriptOf } from "../../../documents/booklet/manuscript.ts";
import type { Look } from "../../../documents/look.ts";
import type { Paper } from "../../../documents/paper.ts";
import { fontsOf, pageFontsOf } from "../../design/fonts.ts";
import { languagesIn } from "../../design/hyphenation.ts";
import { designOf, readTemplates } from "../../design/templates.ts";

/** A booklet as it goes to the browser. Its fonts and pictures are held apart, as the text goes to and fro. */
export interface Copy {
  readonly manuscript: Manuscript;
  readonly layout: Layout;
  /** The characters that no font has. */
  readonly missing: ReadonlySet<string>;
  readonly languages: readonly string[];
  readonly html: string;
  readonly fonts: readonly PageFont[];
  /** Each picture's address, by the hash that stands for it in a `data-picture`. */
  readonly pictures: ReadonlyMap<string, string>;
}

export function hashOf(...texts: readonly string[]): string {
  return texts.reduce((hash, text) => hash.update(`${text.length} `).update(text), createHash("sha256")).digest("hex");
}

export function copyOf(
  book: Book,
  { paper, edition, look }: { paper: Paper; edition: Edition; look: Look },
  report: Report,
): Copy {
  const layout = layoutOf(paper);
  const manuscript = manuscriptOf(book, edition, report);
  const bare = bookletHtml(manuscript, { layout, templates: readTemplates("booklet", look), styles: [] });
  const fonts = fontsOf(look, bare);
  const { missing } = fonts;
  reportMissing(book, missing, report);
  const { templates, styles } = designOf("booklet", look, STYLE_SHEETS, fonts);
  const pictures = new Map<string, string>();
  const html = bookletHtml(manuscript, { layout, templates, styles }).replace(
    /(<img\b[^>]*? )src="(data:[^"]*)"/g,
    (_, opening: string, address: string) => {
      const hash = hashOf(address);
      pictures.set(hash, address);
      return `${opening}data-picture="${hash}"`;
    },
  );
  return {
    manuscript,
    layout,
    missing,
    languages: languagesIn(html),
    html: withStandIns(html, missing),
    fonts: pageFontsOf(fonts.faces).map((font) => ({ ...font, family: withStandIns(font.family, missing) })),
    pictures,
  };
}

/** A booklet with every unit emptied. */
export interface Frame {
  readonly html: string;
  /** Of the HTML and the fonts. */
  readonly hash: string;
}

/** Any proof will do, and is left as it was. */
export async function splitCopy(proof: Proof, { html, fonts }: Copy): Promise<Omit<Split, "frame"> & { frame: Frame }> {
  const splitting = proof.run(splitIntoUnits, html);
  const ofFonts = hashOf(...fonts.flatMap(({ data, ...face }) => [JSON.stringify(face), data]));
  const split = await splitting;
  return { ...split, frame: { html: split.frame, hash: hashOf(split.frame, ofFonts) } };
}

/** Makes an empty proof ready for units. It loads the fonts while the frame is awaited. */
export async function loadFrame(proof: OpenProof, { fonts }: Copy, framing: Frame | Promise<Frame>): Promise<Frame> {
  const [frame] = await Promise.all([framing, proof.addFonts(fonts)]);
  await proof.load(frame.html);
  return frame;
}

/** Puts units into a proof's frame, with their pictures. */
export async function fill(proof: Proof, { pictures }: Copy, at: number, units: readonly string[]): Promise<void> {
  let hasPictures = false;
  const html = units.map((unit) =>
    unit.replace(/<img\b[^>]*? data-picture="(\w+)"/g, (mark, hash: string) => {
      hasPictures = true;
      return pictures.has(hash) ? `${mark} src="${pictures.get(hash)}"` : mark;
    }),
  );
  await proof.run(fillUnits, { at, html });
  // With scripts off, the page calls no listener.
  while (hasPictures && !(await proof.run(arePicturesLoaded, undefined))) await sleep(5);
}
