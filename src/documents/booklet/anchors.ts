import { slug } from "github-slugger";
import type { Element } from "hast";
import { toString as textOf } from "hast-util-to-string";
import { visit } from "unist-util-visit";
import type { SourceFile } from "../../diagnostics/place.ts";
import type { Prose } from "../html/prose.ts";

/** Every id in the book is ours, short and ASCII, so it comes back from the PDF unchanged and never clashes. */
export interface Anchors {
  count: number;
  /** From the names that a writer may link to, to ids. The narrowest scope that knows a name wins. */
  readonly scopes: Map<Prose | SourceFile | "book", Map<string, string>>;
}

export function newAnchors(): Anchors {
  return { count: 0, scopes: new Map() };
}

export function newId(anchors: Anchors): string {
  anchors.count += 1;
  return `at-${anchors.count}`;
}

function fileKey(path: string): string {
  return `file:${path.replace(/^.*[\\/]/, "").toLowerCase()}`;
}

/** Lets `#name`, and a link to the file if this is its first anchor, lead to `id`. */
export function nameAnchor(anchors: Anchors, prose: Prose, name: string, id: string): void {
  for (const scope of [prose, prose.file, "book"] as const) {
    const names = anchors.scopes.get(scope) ?? new Map<string, string>();
    anchors.scopes.set(scope, names);
    for (const key of [slug(name), fileKey(prose.file.path)]) if (!names.has(key)) names.set(key, id);
  }
}

export function isHeading({ tagName }: Element): boolean {
  return /^h[1-6]$/.test(tagName);
}

/** Gives an id to every heading, and replaces those that the writer gave. */
export function placeAnchors(prose: Prose, anchors: Anchors): void {
  visit(prose.tree, "element", (element) => {
    const { id: typedId, name: typedName, ...properties } = element.properties;
    const names = [typedId, typedName, isHeading(element) && textOf(element).trim()].filter((name) => !!name);
    if (names.length === 0) return;
    const id = newId(anchors);
    element.properties = { ...properties, id };
    for (const name of names) nameAnchor(anchors, prose, String(name), id);
  });
}

function decoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

function targetOf(href: string, prose: Prose, anchors: Anchors): string | undefined {
  const [path = "", name] = href.split("#").map(decoded);
  const find = (scope: Prose | SourceFile | "book", key: string): string | undefined =>
    anchors.scopes.get(scope)?.get(key);
  const byName = (scope: Prose | SourceFile | "book"): string | undefined =>
    name ? find(scope, slug(name)) : undefined;
  if (path === "") return byName(prose) ?? byName(prose.file) ?? byName("book");
  const file = [...anchors.scopes.keys()].find(
    (scope) => typeof scope === "object" && "path" in scope && fileKey(scope.path) === fileKey(path),
  );
  return file && (byName(file) ?? find(file, fileKey(path)));
}

/** Points links within the book at their ids. One that leads neither there nor to the web is left as plain text. */
export function resolveLinks(prose: Prose, anchors: Anchors): void {
  visit(prose.tree, { tagName: "a" }, (link) => {
    const { href } = link.properties;
    if (typeof href !== "string" || /^(https?|mailto):/.test(href)) return;
    const id = targetOf(href, prose, anchors);
    link.properties.href = id && `#${id}`;
  });
}
