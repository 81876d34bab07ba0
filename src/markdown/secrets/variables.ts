import type { Nodes, RootContent } from "mdast";
import type { Place } from "../../diagnostics/place.ts";
import type { Plugin } from "../plugin.ts";
import { lastPassing, type SourceText } from "../source-text.ts";
import { mapBlocks } from "../walk.ts";
import { isSecretNode, secretNodes } from "./edition.ts";

/** Stands where a variable was defined, until it is known whose text that is. */
export const DEFINITION_MARK = "<!--variable-->";

interface Point {
  readonly line: number;
  readonly column: number;
}

const uses = new WeakMap<SourceText, readonly { readonly place: Place; readonly from: readonly Place[] }[]>();

/** Remembers where each value is printed, and where the definitions that it comes from are. */
export function noteUses(source: SourceText, found: readonly { start: number; from: readonly number[] }[]): void {
  const places = new Map<number, Place>();
  const placeAt = (offset: number): Place => {
    const place = places.get(offset) ?? source.placeAt(offset);
    places.set(offset, place);
    return place;
  };
  if (found.length > 0)
    uses.set(
      source,
      found.map(({ start, from }) => ({ place: placeAt(start), from: from.map(placeAt) })),
    );
}

const order = (a: Point, b: Point): number => a.line - b.line || a.column - b.column;

/** Tells whether a point is in the GM's text. */
function secrecyIn(tree: Nodes): (point: Point) => boolean {
  const spans = [...secretNodes(tree)]
    .flatMap(({ position }) => position ?? [])
    .sort((a, b) => order(a.start, b.start));
  const reaches: Point[] = [];
  for (const { end } of spans) {
    const last = reaches.at(-1);
    reaches.push(last && order(last, end) > 0 ? last : end);
  }
  return (point) => {
    const reach = reaches[lastPassing(spans, ({ start }) => order(start, point) <= 0)];
    return reach !== undefined && order(point, reach) <= 0;
  };
}

/** A variable that gets its value in the GM's text is the GM's, and so is any block that prints it. */
export const secretVariables: Plugin = {
  mend({ tree }, { source, report }) {
    const found = uses.get(source);
    if (!found) return;
    const isSecret = secrecyIn(tree);
    const placed = tree.children.filter(({ position }) => position);
    const telling = new Set<RootContent | undefined>();
    for (const { place, from } of found) {
      if (!from.some(isSecret) || isSecret(place)) continue;
      telling.add(placed[lastPassing(placed, ({ position }) => (position?.start.line ?? 0) <= place.line)]);
      report.warn(
        "secret-figure",
        place,
        "this variable gets its value in text for the GM only, so the text that prints it is kept from the players",
        "To let them have it, define the variable outside the GM's text.",
      );
    }
    const isMark = (block: RootContent): boolean => block.type === "html" && block.value.trim() === DEFINITION_MARK;
    mapBlocks(tree, (blocks) =>
      blocks.flatMap((block) => {
        if (isMark(block) || (block.type === "callout" && !block.title && block.children.length === 0)) return [];
        if (!telling.has(block) || isSecretNode(block)) return block;
        return { type: "callout", kind: "gm", children: [block], position: block.position } as RootContent;
      }),
    );
  },
};
