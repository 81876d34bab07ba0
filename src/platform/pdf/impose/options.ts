/** The edge of the sheet about which the printer turns it over. */
export const FLIPS = ["short", "long"] as const;
export type Flip = (typeof FLIPS)[number];

/** In millimetres. */
export interface SheetSize {
  readonly width: number;
  readonly height: number;
}

export interface Folding {
  /** Pages to a signature, a multiple of four. The whole book is one unless given. */
  readonly signature?: number;
  /** `short` unless given. */
  readonly flip?: Flip;
  /** In millimetres: how much nearer the fold each sheet's pages lie than those of the sheet outside it. */
  readonly creep?: number;
  readonly foldMarks?: boolean;
}

export type Sides = "both" | "fronts" | "backs" | "backs-reversed";

export const POINTS_A_MM = 72 / 25.4;
