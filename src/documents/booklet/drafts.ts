import type { Element } from "hast";
import { visit } from "unist-util-visit";
import type { Report } from "../../diagnostics/report.ts";
import { isSecretPassage } from "../../source/audience.ts";
import type { Book, BookPassage, Chapter } from "../book.ts";
import { type Prose, proseOf } from "../html/prose.ts";
import {
  type Anchors,
  isHeading,
  nameAnchor,
  nameFile,
  nameRule,
  newAnchors,
  newId,
  placeAnchors,
  type Target,
  titleOf,
} from "./anchors.ts";
import { chaptersFor, type Edition } from "./edition.ts";
import { shapeStatBlocks } from "./stat-blocks.ts";

export interface Text extends Prose {
  /** Its heading, if it is a rule. */
  readonly rule?: Target;
  readonly isShipped: boolean;
  readonly isSecret: boolean;
}

export interface Draft extends Target {
  readonly kind: Chapter["kind"];
  readonly texts: readonly Text[];
}

/** The chapter's title is its only first-level heading, whatever raw HTML says. */
function demoteTitles({ tree }: Prose): void {
  visit(tree, { tagName: "h1" }, (heading) => {
    Object.assign(heading, { tagName: "h2" });
  });
}

function textOf(passage: BookPassage, chapter: Target, anchors: Anchors, report: Report): Text {
  // A rule, or a short note among others, is a section of its chapter under a heading that nobody typed.
  const opening = passage.tree.children.find(({ type }) => type !== "yaml");
  const isSection = opening?.type === "heading" && !opening.position;
  const text = {
    isSecret: isSecretPassage(passage),
    isShipped: passage.isShipped ?? false,
    ...proseOf(passage, report),
    rule: undefined as Target | undefined,
  };
  demoteTitles(text);
  shapeStatBlocks(text);
  if (!isSection) nameAnchor(anchors, text, chapter.title, chapter);
  placeAnchors(text, anchors);
  const heading = text.tree.children.find((node): node is Element => node.type === "element" && isHeading(node));
  const section = isSection && heading ? { id: String(heading.properties.id), title: titleOf(heading) } : undefined;
  nameFile(anchors, text, section ?? chapter);
  if (passage.rule !== undefined && section) {
    text.rule = section;
    nameRule(anchors, passage.rule, section);
  }
  return text;
}

/** One edition's chapters as safe HTML, with an id on all that can be referred to. */
export function draftsOf(book: Book, edition: Edition, report: Report): { drafts: Draft[]; anchors: Anchors } {
  const anchors = newAnchors();
  const drafts = chaptersFor(edition, book.chapters).map(({ title, kind, passages }) => {
    const chapter = { id: newId(anchors), title };
    const texts = passages.map((passage) => textOf(passage, chapter, anchors, report));
    if (texts[0]) nameAnchor(anchors, texts[0], title, chapter);
    return { ...chapter, kind, texts };
  });
  // A lone file's first heading has gone to the cover, but links to it should still lead to the start.
  const [first] = drafts;
  if (first?.texts[0]) nameAnchor(anchors, first.texts[0], book.title, { id: first.id, title: book.title });
  return { drafts, anchors };
}
