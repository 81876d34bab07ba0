import type { UnitKind } from "../in-page/units.ts";

/** Units that are fitted to their pages together, and apart from all others: most often, one chapter. */
export interface Part {
  /** The number of its first unit. */
  readonly at: number;
  readonly html: readonly string[];
  readonly opensPage: boolean;
  /** Whether what follows opens a page. */
  readonly endsPage: boolean;
  /** How long to expect the page number of an id to be, where that is not `USUAL_FIGURES`. */
  readonly figures: Readonly<Record<string, number>>;
}

export const USUAL_FIGURES = 2;

/** The length of a page's number, or 0 if it has none. */
export const figuresOf = (page: number | string | undefined): number => String(page ?? "").length;

/** In characters of HTML. A shorter part takes in the chapter that runs on from it, as each part has a fixed cost. */
const SHORTEST = 6000;

export const lengthOf = ({ html }: Pick<Part, "html">): number => html.reduce((sum, unit) => sum + unit.length, 0);

export function partsOf(units: readonly string[], kinds: readonly UnitKind[]): Part[] {
  const groups: { at: number; html: string[]; opensPage: boolean }[] = [];
  for (const [at, { opensPage, isSmallPrint, isHidden }] of kinds.entries()) {
    const unit = units[at] as string;
    const last = groups.at(-1);
    // Small print is set closer as a whole.
    const belongs = isHidden || (isSmallPrint && kinds[at - 1]?.isSmallPrint);
    if (last && !opensPage && (belongs || lengthOf(last) < SHORTEST)) last.html.push(unit);
    else groups.push({ at, html: [unit], opensPage });
  }
  return groups.map((group, at) => ({ ...group, endsPage: groups[at + 1]?.opensPage ?? true, figures: {} }));
}

/** A part that opens a page, with those that run on from it. No run depends on another. */
export function runsOf(parts: readonly Part[]): Part[][] {
  const runs: Part[][] = [];
  for (const part of parts) {
    if (part.opensPage || runs.length === 0) runs.push([]);
    runs.at(-1)?.push(part);
  }
  return runs;
}
