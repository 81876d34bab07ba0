import type { Element, ElementContent, Parents } from "hast";
import { toString as textOf } from "hast-util-to-string";
import { h } from "hastscript";
import type { Place, SourceFile } from "../../../diagnostics/place.ts";
import { childElements, eachNamed, SKIP } from "./elements.ts";
import { type Prose, placeOfElement } from "./prose.ts";

/** A picture as the text names it. */
export interface NamedPicture {
  readonly source: string;
  readonly place: Place;
  /** The players' booklet has it. */
  readonly isPublic?: boolean;
}

/** The pictures that could be read, as data URIs, by `pictureKey`. */
export type Pictures = ReadonlyMap<string, string>;

/** Obsidian's `![A map|300](map.png)`, `|300x200` or `![300](map.png)`. */
const SIZE_IN_ALT = /(?:^|\|)\s*(\d+)(?:x(\d+))?\s*$/;
const PIXELS_PER = { "": 1, px: 1, pt: 96 / 72, mm: 96 / 25.4, cm: 96 / 2.54, in: 96, em: 14 };

export function pictureKey(file: SourceFile, source: string): string {
  return `${file.path}\n${source}`;
}

export function isInline(source: string): boolean {
  return /^data:image\//i.test(source);
}

export function picturesIn({ tree, file }: Prose): NamedPicture[] {
  const named: NamedPicture[] = [];
  eachNamed(tree, "img", (image) => {
    named.push({ source: String(image.properties.src ?? ""), place: placeOfElement(file, image) });
  });
  return named;
}

/** Only a number and its unit pass from what was typed to the page's CSS. */
function lengthOf(typed: unknown): string | undefined {
  const [, figure, unit = ""] = /^\s*(\d{1,5}(?:\.\d+)?)\s*(px|pt|mm|cm|in|em|%)?\s*$/.exec(String(typed ?? "")) ?? [];
  if (!Number(figure)) return undefined;
  return unit === "%" ? `${figure}%` : `${Math.ceil(Number(figure) * PIXELS_PER[unit as keyof typeof PIXELS_PER])}px`;
}

function sizeHint({ properties }: Element): string | undefined {
  const inAlt = SIZE_IN_ALT.exec(String(properties.alt ?? ""));
  const inStyle = (name: string): string | undefined =>
    new RegExp(`(?:^|;)\\s*(?:max-)?${name}\\s*:([^;]*)`, "i").exec(String(properties.style ?? ""))?.[1];
  const width = lengthOf(inStyle("width") ?? properties.width ?? inAlt?.[1]);
  const height = lengthOf(inStyle("height") ?? properties.height);
  return width ? `--width:${width}` : height?.endsWith("px") ? `--height:${height}` : undefined;
}

function nameOf(source: string): string {
  const name = source.startsWith("data:") ? "" : source.replace(/[?#].*/s, "").replace(/^.*[\\/]/s, "");
  return name.replaceAll("%20", " ").slice(0, 60);
}

/** The picture, or its description in its place, as the browser fetches nothing. */
function pictureOf(image: Element, file: SourceFile, pictures: Pictures, word: string): Element {
  const { id, title, alt: typedAlt } = image.properties;
  const source = String(image.properties.src ?? "");
  const alt =
    String(typedAlt ?? "")
      .replace(SIZE_IN_ALT, "")
      .trim() || String(title ?? "");
  const src = pictures.get(pictureKey(file, source));
  if (!src) return h("span.missing-picture", { id }, alt || nameOf(source) || word);
  return h("img.fitted", { id, src, alt: alt || word, style: sizeHint(image) });
}

function isBlank(node: ElementContent): boolean {
  return node.type === "text" ? node.value.trim() === "" : node.type !== "element" || node.tagName === "br";
}

/** The one picture that is all there is to a node, though it be wrapped in a link. */
function onlyImage(node: ElementContent | undefined): Element | undefined {
  if (node?.type !== "element" || !["img", "p", "a"].includes(node.tagName)) return undefined;
  const [only, other] = node.children.filter((child) => !isBlank(child));
  return node.tagName === "img" ? node : other ? undefined : onlyImage(only);
}

/** Only the picture is tagged as a figure: a <figure> around it would be a second one, with no text alternative. */
function frameFigure(figure: Element): void {
  for (const caption of childElements(figure, "figcaption"))
    Object.assign(caption, { tagName: "div", properties: { className: ["picture-caption"] } });
  Object.assign(figure, { tagName: "div", properties: { id: figure.properties.id, className: ["picture"] } });
}

/** A picture that stands alone is centred, with its title as a caption. */
function frame(node: Element, image: Element): Element {
  const { title } = image.properties;
  const content = node.tagName === "p" ? node.children : [node];
  const id = node.tagName === "p" ? node.properties.id : undefined;
  return h("div.picture", { id }, content, title ? h("p.picture-caption", String(title)) : undefined);
}

/** Markdown joins a picture on a line of its own to the lines around it. */
function cutAtPictures(paragraph: Element): Element[] {
  const parts: ElementContent[][] = [[]];
  const { children, properties } = paragraph;
  const breaks = (node: ElementContent | undefined, edge: RegExp): boolean =>
    !node || (node.type === "element" ? node.tagName === "br" : edge.test(textOf(node)));
  for (const [at, node] of children.entries()) {
    const isAlone = onlyImage(node) && breaks(children[at - 1], /\n[ \t]*$/) && breaks(children[at + 1], /^[ \t]*\n/);
    if (isAlone) parts.push([node], []);
    else parts.at(-1)?.push(node);
  }
  if (parts.length === 1) return [paragraph];
  return parts.filter((part) => !part.every(isBlank)).map((part, at) => h("p", at === 0 ? properties : {}, part));
}

function framePictures(parent: Parents): void {
  const holdsBlocks = parent.type === "root" || ["div", "aside", "blockquote", "section"].includes(parent.tagName);
  parent.children = (parent.children as ElementContent[])
    .flatMap((node): ElementContent[] =>
      node.type === "element" && node.tagName === "p" ? cutAtPictures(node) : [node],
    )
    .map((node) => {
      if (node.type !== "element") return node;
      const image = holdsBlocks || node.tagName === "p" ? onlyImage(node) : undefined;
      if (image) return frame(node, image);
      if (node.tagName === "figure" && node.children.some(onlyImage)) frameFigure(node);
      else framePictures(node);
      return node;
    });
}

/** `word` describes a picture that the writer did not. */
export function setPictures(prose: Prose, pictures: Pictures | undefined, word: string): void {
  if (picturesIn(prose).length === 0) return;
  framePictures(prose.tree);
  eachNamed(prose.tree, "img", (image, parent, at) => {
    parent.children[at] = pictureOf(image, prose.file, pictures ?? new Map(), word);
    return SKIP;
  });
}
