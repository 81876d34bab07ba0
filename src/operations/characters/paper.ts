import { PAPER_SIZES, PAPERS, type Paper } from "../../documents/shared/paper.ts";
import { loadPdf } from "../../platform/pdf/finish.ts";
import { POINTS_A_MM } from "../../platform/pdf/impose/options.ts";

/** Chromium rounds a page's size. The closest two papers differ by 6 mm. */
const SLACK_MM = 2;

/** The paper that a sheet was made for, unless some program has given its pages another size or none. */
export async function paperOfSheet(bytes: Uint8Array): Promise<Paper | undefined> {
  try {
    const page = (await loadPdf(bytes)).getPage(0).getSize();
    const isNear = (paper: Paper, side: "width" | "height"): boolean =>
      Math.abs(page[side] / POINTS_A_MM - PAPER_SIZES[paper][side]) < SLACK_MM;
    return PAPERS.find((paper) => isNear(paper, "width") && isNear(paper, "height"));
  } catch {
    return undefined;
  }
}
