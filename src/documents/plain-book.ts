import type { Heading, RootContent } from "mdast";
import { toString as textOf } from "mdast-util-to-string";
import { isMap, parseDocument } from "yaml";
import type { Passage } from "../source/markdown/nodes.ts";
import type { Book, Chapter } from "./book.ts";

const DEFAULT_LANGUAGE = "en";

/** One file, with its title taken out of its text. */
interface Note {
  readonly passage: Passage;
  readonly title: string | undefined;
  readonly body: readonly RootContent[];
  readonly field: (key: string) => string | undefined;
}

/** Front matter here was written for other tools, so whatever is not plain text is passed over. */
function frontMatter({ tree }: Passage): Note["field"] {
  const [first] = tree.children;
  const map = first?.type === "yaml" ? parseDocument(first.value, { schema: "failsafe" }).contents : undefined;
  return (key) => {
    const value: unknown = isMap(map) ? map.get(key) : undefined;
    return (typeof value === "string" && value.trim()) || undefined;
  };
}

function titleOf(heading: Heading): string {
  return textOf(heading, { includeHtml: false }).replace(/\s+/g, " ").trim();
}

function headingsIn(nodes: readonly RootContent[]): Heading[] {
  return nodes.filter((node) => node.type === "heading").filter((heading) => titleOf(heading) !== "");
}

function topHeadings(nodes: readonly RootContent[]): Heading[] {
  const headings = headingsIn(nodes);
  const top = headings.reduce((least, heading) => Math.min(least, heading.depth), 6);
  return headings.filter((heading) => heading.depth === top);
}

function isDefinition(node: RootContent): boolean {
  return node.type === "definition" || node.type === "footnoteDefinition";
}

function isPrinted(node: RootContent): boolean {
  return !isDefinition(node) && !(node.type === "html" && node.value.replace(/<!--.*?-->/gs, "").trim() === "");
}

function noteOf(passage: Passage): Note {
  const field = frontMatter(passage);
  const nodes = passage.tree.children.filter((node) => node.type !== "yaml");
  const [top, second] = topHeadings(nodes);
  const opens = top === nodes.find(isPrinted) || (top?.depth === 1 && top === headingsIn(nodes)[0]);
  const lone = top && !second && opens ? titleOf(top) : undefined;
  const title = field("title") ?? lone;
  const repeatsTitle = lone !== undefined && lone.toLowerCase() === title?.toLowerCase();
  return { passage, title, field, body: repeatsTitle ? nodes.filter((node) => node !== top) : nodes };
}

/** Headings start at depth 2 and skip no level, however they were typed. */
function withEvenDepths(nodes: readonly RootContent[]): RootContent[] {
  const open: number[] = [];
  return nodes.map((node) => {
    if (node.type !== "heading") return node;
    while ((open.at(-1) ?? 0) >= node.depth) open.pop();
    open.push(node.depth);
    return { ...node, depth: Math.min(6, open.length + 1) as Heading["depth"] };
  });
}

function chapterOf(note: Note, title: string, kind: Chapter["kind"], nodes: readonly RootContent[]): Chapter {
  // A link or footnote may be defined anywhere in the file, so every chapter gets all the definitions.
  const children = [...withEvenDepths(nodes.filter((node) => !isDefinition(node))), ...note.body.filter(isDefinition)];
  return { title, kind, passages: [{ file: note.passage.file, tree: { type: "root", children } }] };
}

function splitAtTopHeadings(note: Note, openingTitle: string): Chapter[] {
  const headings = topHeadings(note.body);
  const starts = headings.map((heading) => note.body.indexOf(heading));
  const opening = note.body.slice(0, starts[0]);
  const chapters = headings.map((heading, at) =>
    chapterOf(note, titleOf(heading), "chapter", note.body.slice((starts[at] ?? 0) + 1, starts[at + 1])),
  );
  return opening.some(isPrinted) ? [chapterOf(note, openingTitle, "front", opening), ...chapters] : chapters;
}

/** Among several files, each is one chapter, unless it has first-level headings to divide it. */
function chaptersOfOneAmongMany(note: Note): Chapter[] {
  const fileName = note.passage.file.path.replace(/^.*[\\/]|\.[^.\\/]*$/g, "").replace(/[-_]+/g, " ");
  const title = note.title ?? fileName.replace(/^./u, (letter) => letter.toUpperCase());
  if (topHeadings(note.body)[0]?.depth === 1) return splitAtTopHeadings(note, title);
  return note.title || note.body.some(isPrinted) ? [chapterOf(note, title, "chapter", note.body)] : [];
}

function languageOf(note: Note | undefined): string {
  const typed = note?.field("lang") ?? note?.field("language") ?? "";
  return /^[a-z]{2,3}([-_][a-z\d]{2,8})*$/i.test(typed) ? typed.replaceAll("_", "-") : DEFAULT_LANGUAGE;
}

/** Makes a book of Markdown that has no campaign to give it a title and chapters. */
export function plainBook(passages: readonly Passage[], fallbackTitle: string): Book {
  const notes = passages.map(noteOf);
  const only = notes.length === 1 ? notes[0] : undefined;
  const title = only?.title ?? fallbackTitle;
  return {
    title,
    subtitle: only?.field("subtitle"),
    author: notes[0]?.field("author"),
    language: languageOf(notes[0]),
    chapters: only ? splitAtTopHeadings(only, title) : notes.flatMap(chaptersOfOneAmongMany),
  };
}
