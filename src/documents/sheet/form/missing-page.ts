import { Fault } from "../../../diagnostics/report.ts";
import { listed } from "../../../diagnostics/words.ts";
import type { Sheet } from "../../../engine/ruleset/sheet/model.ts";

export function missingPage(called: string, numbers: readonly number[] = []): Fault {
  const pages = `${numbers.length > 1 ? "pages" : "page"} ${listed(numbers.map(String))}`;
  const what = numbers.length > 0 ? `its ${pages}` : "a page";
  return new Fault("sheet-incomplete", `${called} is missing ${what}, so the boxes there cannot be read`, {
    hint: "Give the file as it was before it was cut or joined, or keep each sheet's pages together.",
  });
}

/** The share of a page's boxes that a sheet has, if it has that page, whatever house rules have done since. */
const [MOST, FEW] = [0.8, 0.1];

/**
 * A sheet whose record does not list its pages is held against the base game's. One that has the game's first page is
 * of that game, and must have the others.
 */
export function checkPages(
  saved: { readonly called: string; readonly fields: ReadonlyMap<string, string>; readonly isWhole: boolean },
  { panels }: Sheet,
): void {
  if (saved.isWhole) return;
  const ofGame = panels.filter(({ guest }) => !guest);
  const shareOf = (number: number): number => {
    const fields = ofGame
      .filter(({ page }) => page === number)
      .flatMap(({ boxes, table }) => [...boxes, ...(table?.rows.flatMap(({ cells }) => cells) ?? [])])
      .flatMap((box) => box.fields);
    return fields.filter(({ name }) => saved.fields.has(name)).length / fields.length;
  };
  const lost = [...new Set(ofGame.map(({ page }) => page))].filter((number) => shareOf(number) <= FEW);
  if (lost.length > 0 && shareOf(1) >= MOST) throw missingPage(saved.called, lost);
}
