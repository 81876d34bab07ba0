import { closeGalley, type Galley, openGalley } from "../../../browser/booklet/galley.ts";
import { closeHoles } from "../../../browser/booklet/holes.ts";
import { hyphenateText, tieLastWords } from "../../../browser/booklet/hyphens.ts";
import { fitToPage, keepTogether } from "../../../browser/booklet/keep.ts";
import { findTouchyNumbers, lowerAnchors, reservePageNumbers } from "../../../browser/booklet/references.ts";
import { fitTables } from "../../../browser/booklet/tables.ts";
import { makeRoom, readUnits, resetFrame } from "../../../browser/booklet/units.ts";
import type { Proof } from "../../../browser/print.ts";
import { breaksOf } from "../../design/hyphenation.ts";
import { type Copy, fill } from "./copy.ts";
import { type Part, USUAL_FIGURES } from "./parts.ts";

export interface Fitted extends Galley {
  readonly html: readonly string[];
  /** The ids of the tables that fit only with their words broken. */
  readonly squeezed: readonly string[];
  /** The ids whose page numbers must be as long as expected, or the text will move. */
  readonly touchy: readonly string[];
}

/** The shares of the page's height up to which a box and a table are kept whole. */
const [WHOLE_BOX, WHOLE_TABLE] = [0.3, 0.9];

/**
 * Fits a part to its pages, starting `below` pixels down the first. It is alone in the proof's frame meanwhile, so the
 * result depends on nothing but the frame, the part and `below`.
 */
export async function fitPart(proof: Proof, copy: Copy, part: Part, below: number): Promise<Fitted> {
  const { layout } = copy;
  const { at, html, endsPage, figures } = part;
  await proof.run(resetFrame, undefined);
  await fill(proof, copy, at, html);
  await proof.run(reservePageNumbers, { figures, usual: USUAL_FIGURES });
  await proof.run(lowerAnchors, undefined);
  const squeezed = await proof.run(fitTables, { columns: layout.columns });
  await proof.run(tieLastWords, undefined);
  await proof.run(hyphenateText, breaksOf(await proof.run(hyphenateText, undefined)));
  await proof.run(keepTogether, { boxMm: layout.textHeight * WHOLE_BOX, tableMm: layout.textHeight * WHOLE_TABLE });
  await proof.run(fitToPage, undefined);
  const touchy = await proof.run(findTouchyNumbers, undefined);
  await proof.run(makeRoom, { pages: 0, pixels: below });
  await proof.run(openGalley, layout);
  await proof.run(closeHoles, { endsPage });
  const galley = await proof.run(closeGalley, undefined);
  return { ...galley, squeezed, touchy, html: await proof.run(readUnits, { at, count: html.length }) };
}
