import type { OpenProof, Proof } from "../../../platform/chromium/print.ts";
import { fillUnits, type Split, splitIntoUnits } from "../in-page/units.ts";
import { withTexts } from "../outline.ts";
import type { Copy } from "./copy.ts";
import { hashOf } from "./hash.ts";
import { hasPictures, picturesLoaded, withPictures } from "./pictures.ts";

/** A booklet with every unit emptied. */
export interface Frame {
  readonly html: string;
  /** Of the HTML and the fonts. */
  readonly hash: string;
}

/** Any proof will do, and is left as it was. */
export async function splitCopy(
  proof: Proof,
  { html, texts, fonts, manuscript }: Copy,
): Promise<Omit<Split, "frame"> & { frame: Frame }> {
  const splitting = proof.run(splitIntoUnits, html);
  const ofFonts = hashOf(...fonts.flatMap(({ bytes, path, ...face }) => [JSON.stringify(face), bytes]));
  const { frame, units, linked, cited } = await splitting;
  return {
    frame: { html: frame, hash: hashOf(frame, ofFonts) },
    units: units.map((unit) => withTexts(unit, texts)),
    linked: [...new Set([...linked, ...manuscript.linked])],
    cited: [...new Set([...cited, ...manuscript.cited])],
  };
}

/** Makes an empty proof ready for units. It loads the fonts while the frame is awaited. */
export async function loadFrame(proof: OpenProof, { fonts }: Copy, framing: Frame | Promise<Frame>): Promise<Frame> {
  const [frame] = await Promise.all([framing, proof.addFonts(fonts)]);
  await proof.load(frame.html);
  return frame;
}

/** Puts units into a proof's frame, with their pictures. */
export async function fill(proof: Proof, { pictures }: Copy, at: number, units: readonly string[]): Promise<void> {
  await proof.run(fillUnits, { at, html: withPictures(units, pictures) });
  if (hasPictures(units)) await picturesLoaded(proof);
}
