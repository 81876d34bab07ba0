import { NO_NUMBER, referenceTo } from "../addresses.ts";
import type { Plugin } from "../plugin.ts";
import type { SourceText } from "../source-text.ts";

const EXAMPLE = /^([ \t>]{0,40})\(@([\w-]{0,40})\)(?=[ \t])/gm;
/** pandoc-crossref has a colon after the kind, and Quarto a hyphen. */
const LABEL = String.raw`-?@((?:sec|tbl|fig|eq|lst)[:-](?:[:.-]?[\p{L}\d_]){1,100})`;
const REFERENCES = new RegExp(
  String.raw`\[${LABEL}(?:[;,] ?${LABEL}){0,20}\](?![([])|(?<![\p{L}\d\\/])${LABEL}`,
  "giu",
);
const IN_A_TITLE = /^(?:# |[ \t>]{0,20}[Tt]able: |(?<=\n\n) {0,3}: ).{0,300}\[\?\?\]\(#/gm;
const CITATION = /\[(?:[^[\]@\n]{0,60} )?-?@\p{L}[^[\]\n]{0,200}\](?![([])/gu;

/** Examples are numbered through the whole file. */
function numberExamples(source: SourceText): void {
  const numbers = new Map<string, string>();
  let count = 0;
  source.replace(EXAMPLE, ([, lead, label = ""]) => {
    // A wrapped line may start with a reference to an earlier one.
    if (numbers.has(label)) return undefined;
    count++;
    if (label) numbers.set(label, String(count));
    return `${lead}(${count})`;
  });
  if (numbers.size > 0) source.replace(/(?<![\w\\/])@([\w-]{1,40})/g, ([, label = ""]) => numbers.get(label));
}

/** What Pandoc marks with `@`: numbered examples, references such as `@tbl:arms`, and citations. */
export const pandocReferences: Plugin = {
  rewrite({ source, flavour, report }) {
    if (!flavour.pandoc) return;
    numberExamples(source);
    source.replace(REFERENCES, ([typed]) =>
      Array.from(typed.matchAll(new RegExp(LABEL, "giu")), ([, label = ""]) => referenceTo(label)).join(", "),
    );
    for (const { index } of source.find(IN_A_TITLE)) {
      const message = `a title or a caption is plain text, so the reference in it is printed as "${NO_NUMBER}"`;
      report.warn("dead-link", source.placeAt(index), message, "Move it to a sentence, or type the name in its place.");
    }
    for (const { index } of source.find(CITATION)) {
      const message = "no bibliography is read, so this citation is printed as it was typed";
      report.warn("citation", source.placeAt(index), message, "Type the name of the work in its place.");
    }
  },
};
