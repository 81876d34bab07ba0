import type { Passage } from "../source/markdown/nodes.ts";

/** What a booklet says, with nothing left for the engine to work out and nothing decided about the page. */
export interface Book {
  readonly title: string;
  readonly subtitle?: string;
  readonly author?: string;
  /** A BCP 47 tag, such as `en-GB`. */
  readonly language: string;
  readonly chapters: readonly Chapter[];
}

export interface Chapter {
  readonly title: string;
  /** `front` and `back` matter are not numbered; `licence` is back matter in small print. */
  readonly kind: "front" | "chapter" | "appendix" | "back" | "licence";
  /** The chapter's title is the only first-level heading, so headings in here start at depth 2. */
  readonly passages: readonly Passage[];
}
