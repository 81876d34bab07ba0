import type { Differences } from "../../analysis/diff/version.ts";
import { withBrowser } from "../../browser/launch.ts";
import { withProof } from "../../browser/print.ts";
import { fitHandout } from "../../browser/print-changes.ts";
import type { Report } from "../../diagnostics/report.ts";
import { counted } from "../../diagnostics/words.ts";
import { changesHtml } from "../../documents/changes/html.ts";
import type { Design } from "../../documents/page-design.ts";
import type { Paper } from "../../documents/paper.ts";
import { finishPdf, loadPdf } from "../../pdf/finish.ts";
import { lookOf, titleOf } from "../design/look.ts";
import { designFor } from "../design/templates.ts";
import type { Project } from "../read/open.ts";

/** One page on what has changed, dressed as the newer version's documents are. */
export async function printHandout(
  differences: Differences,
  { source }: Project,
  paper: Paper,
  report: Report,
): Promise<Uint8Array> {
  const { title, language } = titleOf(source);
  const htmlIn = (design: Design): string => changesHtml(differences, { title, language, paper, ...design });
  const html = htmlIn(designFor("changes", lookOf(source, report), ["changes.css"], htmlIn));
  const pdf = await withBrowser((browser) =>
    withProof(browser, html, async (proof) => {
      const leftOff = await proof.run(fitHandout, undefined);
      if (leftOff > 0) {
        const message = `the handout is one page, so it leaves off ${counted(leftOff, "line")}, and says that there is more`;
        report.warn("handout-full", undefined, message, "For a change this large, hand out the booklet too.");
      }
      return proof.print();
    }),
  );
  return finishPdf(await loadPdf(pdf), { title: `${title}: what has changed`, language });
}
