import { uniformInt } from "pure-rand/distribution/uniformInt";
import { xoroshiro128plus } from "pure-rand/generator/xoroshiro128plus";

/** A card as the packer knows it. */
export interface Piece {
  /** Its place in the reading order. */
  readonly index: number;
  readonly topic: number;
  /** Its height at each of the room's `widths`: infinite where it would be clipped. */
  readonly heights: readonly number[];
}

/** A panel's space, in the units that the pieces were measured in. */
export interface Room {
  readonly width: number;
  readonly height: number;
  readonly gap: number;
  /** The widths that a stack may have, narrowest first. */
  readonly widths: readonly number[];
}

/** Cards one above another. A panel is stacks side by side. */
export interface Stack {
  readonly pieces: readonly Piece[];
  readonly width: number;
}

interface Sized extends Stack {
  readonly fits: boolean;
  readonly scatter: number;
}

const STACKS_A_PANEL = 5;
const STEPS_A_PIECE = 600;
const HEAT = { first: 0.3, last: 0.01 };
/** What each fault costs, against 1 for a full panel. */
const COSTS = { overflow: 14, misfit: 0.5, scatterInPanel: 0.45, scatterInStack: 0.08 };

/** Least when the pieces are of one topic. It falls with every piece that joins its fellows, which guides the search. */
function scatterOf(stacks: readonly Pick<Stack, "pieces">[]): number {
  const counts: number[] = [];
  for (const { pieces } of stacks) for (const { topic } of pieces) counts[topic] = (counts[topic] ?? 0) + 1;
  let scatter = 0;
  for (const count of counts) scatter += Math.sqrt(count ?? 0);
  return scatter;
}

/** The narrowest stack that holds the pieces. If none does, a width that grows with how far they overrun. */
function sized(pieces: readonly Piece[], room: Room): Sized {
  const scatter = scatterOf([{ pieces }]);
  if (pieces.length === 0) return { pieces, width: 0, fits: true, scatter };
  let least = room.width * pieces.length * 2;
  for (let at = 0; at < room.widths.length; at++) {
    const width = room.widths[at] as number;
    if (width > room.width) break;
    let height = room.gap * (pieces.length - 1);
    for (const { heights } of pieces) height += heights[at] as number;
    if (height <= room.height) return { pieces, width, fits: true, scatter };
    const overrun = height / room.height;
    least = Math.min(least, width * overrun * overrun * overrun + room.width / 10);
  }
  return { pieces, width: least, fits: false, scatter };
}

function judge(stacks: readonly Sized[], room: Room): { cost: number; fits: boolean } {
  let [width, misfits, mixed] = [-room.gap, 0, 0];
  for (const stack of stacks) {
    if (stack.pieces.length === 0) continue;
    width += stack.width + room.gap;
    misfits += stack.fits ? 0 : 1;
    mixed += stack.scatter;
  }
  const share = Math.max(0, width) / room.width;
  const overflow = share > 1 ? COSTS.misfit + (share - 1) * COSTS.overflow : 0;
  // Squaring the share spreads the cards evenly over the panels.
  const cost = share ** 2 + overflow + misfits * COSTS.misfit;
  const scatter = scatterOf(stacks) * COSTS.scatterInPanel + mixed * COSTS.scatterInStack;
  return { cost: cost + scatter, fits: share <= 1 && misfits === 0 };
}

export function fitsAlone(piece: Piece, room: Room): boolean {
  return sized([piece], room).fits;
}

function inReadingOrder(panels: readonly (readonly Stack[])[]): Stack[][] {
  const middle = (stacks: readonly Stack[]): number => {
    const all = stacks.flatMap(({ pieces }) => pieces);
    return all.reduce((sum, { index }) => sum + index, 0) / all.length;
  };
  return panels
    .map((stacks) =>
      stacks
        .filter(({ pieces }) => pieces.length > 0)
        .map(({ pieces, width }) => ({ width, pieces: pieces.toSorted((a, b) => a.index - b.index) }))
        .sort((a, b) => middle([a]) - middle([b])),
    )
    .filter((stacks) => stacks.length > 0)
    .sort((a, b) => middle(a) - middle(b));
}

/** No packing can succeed if the pieces, each in its most compact shape, have more area than the panels. */
function hasAreaFor(pieces: readonly Piece[], count: number, { widths, width, height, gap }: Room): boolean {
  const areas = pieces.map(({ heights }) => Math.min(...widths.map((w, at) => (w + gap) * ((heights[at] ?? 0) + gap))));
  return areas.reduce((sum, area) => sum + area, 0) <= count * (width + gap) * (height + gap);
}

/**
 * Packs pieces into at most `count` panels, keeping topics together where it can, or gives undefined if it finds no way.
 * It anneals from a fixed seed, so the same pieces always give the same panels.
 */
export function pack(pieces: readonly Piece[], count: number, room: Room): Stack[][] | undefined {
  if (pieces.length === 0) return [];
  if (!hasAreaFor(pieces, count, room) || !pieces.every((piece) => fitsAlone(piece, room))) return undefined;
  const random = xoroshiro128plus(1);
  const below = (limit: number): number => uniformInt(random, 0, limit - 1);
  const slots = count * STACKS_A_PANEL;
  const stacks = Array.from({ length: slots }, (_, slot) =>
    sized(
      pieces.filter((_, at) => Math.floor((at * slots) / pieces.length) === slot),
      room,
    ),
  );
  const panelAt = (panel: number): Sized[] => stacks.slice(panel * STACKS_A_PANEL, (panel + 1) * STACKS_A_PANEL);
  let verdicts = Array.from({ length: count }, (_, panel) => judge(panelAt(panel), room));
  const total = (): number => verdicts.reduce((sum, { cost }) => sum + cost, 0);
  const put = (slot: number, stack: Sized): void => {
    const panel = Math.floor(slot / STACKS_A_PANEL);
    stacks[slot] = stack;
    verdicts[panel] = judge(panelAt(panel), room);
  };

  let best: { cost: number; panels: Sized[][] } | undefined;
  const steps = STEPS_A_PIECE * pieces.length;
  for (let step = 0; step < steps; step++) {
    const before = total();
    if (before < (best?.cost ?? Number.POSITIVE_INFINITY) && verdicts.every(({ fits }) => fits))
      best = { cost: before, panels: verdicts.map((_, panel) => panelAt(panel)) };
    const [from, to] = [below(slots), below(slots)];
    const [a, b] = [stacks[from], stacks[to]] as [Sized, Sized];
    if (from === to || a.pieces.length === 0) continue;
    // Now and then whole stacks change places. Otherwise one piece moves, perhaps in exchange for another.
    const kept = [...verdicts];
    const whole = below(10) === 0;
    const going = whole ? a.pieces : a.pieces.slice(below(a.pieces.length)).slice(0, 1);
    const coming = whole ? b.pieces : b.pieces.slice(below(2 * b.pieces.length + 1)).slice(0, 1);
    put(from, sized([...a.pieces.filter((piece) => !going.includes(piece)), ...coming], room));
    put(to, sized([...b.pieces.filter((piece) => !coming.includes(piece)), ...going], room));
    const heat = HEAT.first * (HEAT.last / HEAT.first) ** (step / steps);
    if (total() - before <= -heat * Math.log((below(1000) + 1) / 1000)) continue;
    [stacks[from], stacks[to]] = [a, b];
    verdicts = kept;
  }
  return best && inReadingOrder(best.panels);
}
