import type { Html, RootContent } from "mdast";
import { toString as textOf } from "mdast-util-to-string";
import { kindNamed } from "../callouts.ts";
import type { Callout } from "../nodes.ts";
import type { Plugin } from "../plugin.ts";
import { isGmLabel } from "../secrets/words.ts";
import { eachNode, mapBlocks } from "../walk.ts";

/** Stands for another program's page break, which ends every wrapper left open on its page. */
export const PAGE_BREAK = "<div data-page-break/>";

export const WRAPPER_NAMES = "div|center|section|article|aside|details|main|header|footer|nav|body|html|blockquote";
const ANY_TAG = new RegExp(String.raw`<(\/?)(?:${WRAPPER_NAMES})(?=[\s/>])[^<>]*>`, "gi");
const BOXES = /^(?:note|statblock|read-aloud|quote|sidebar|tip|info|warning|danger|important|example)$/;
const DEEPEST = 16;

/** Page numbers, logos, watermarks, running feet and tables of contents, all of which belong to another layout. */
export function isPageFurniture(classes: readonly string[]): boolean {
  return classes.some((name) => /^(?:pageNumber|footnote|toc|logo|watermark)$/.test(name));
}

export function attributeOf(tag: string, name: string): string | undefined {
  const found = new RegExp(`\\s${name} ?= ?(?:"([^"]*)"|'([^']*)'|([^\\s"'>]+))`, "i").exec(tag);
  return found?.[1] ?? found?.[2] ?? found?.[3];
}

export function boxKindOf(classes: readonly string[]): string | undefined {
  const kinds = classes.map(kindNamed);
  return kinds.find(isGmLabel) ?? kinds.find((kind) => BOXES.test(kind));
}

/** A box's opening heading is its title, if it is only words. */
export function withTitle(box: Callout): Callout {
  const [first, ...others] = box.children;
  const isPlain =
    first?.type === "heading" && first.children.every(({ type }) => /^(?:text|strong|emphasis)$/.test(type));
  return isPlain && !box.title && others.length > 0 ? { ...box, title: textOf(first).trim(), children: others } : box;
}

/** Takes out the closing tags in a block that close something opened before it, and counts them. */
function takeClosings(block: RootContent): number {
  let [depth, count] = [0, 0];
  eachNode(block, (node) => {
    if (node.type !== "html" || node.value.startsWith("<!--")) return;
    node.value = node.value.replace(ANY_TAG, (tag, closes) => {
      if (closes && depth === 0) {
        count++;
        return "";
      }
      depth += closes ? -1 : tag.endsWith("/>") ? 0 : 1;
      return tag;
    });
  });
  return count;
}

function kindOfTag(tag: string): string | undefined {
  const named = attributeOf(tag, "data-box");
  if (named) return kindNamed(named);
  return (
    boxKindOf(attributeOf(tag, "class")?.split(/\s+/) ?? []) ?? (/^<(?:aside|details)/i.test(tag) ? "note" : undefined)
  );
}

const isForGm = (tag: Html | undefined): boolean => isGmLabel(kindOfTag(tag?.value ?? "") ?? "");

function wrap(opening: Html, blocks: RootContent[], isClosed: boolean): RootContent[] | undefined {
  const { value: tag, position } = opening;
  const children = blocks as Callout["children"];
  const kind = kindOfTag(tag);
  // Without its end, a box might swallow the rest of the book; but a secret must not be let out.
  if (kind && (isClosed || isForGm(opening)) && blocks.length > 0)
    return [
      withTitle({ type: "callout", kind, title: attributeOf(tag, "data-title") || undefined, children, position }),
    ];
  return isClosed && /^<blockquote/i.test(tag) ? [{ type: "blockquote", children, position }] : undefined;
}

/**
 * Markdown inside `<div>` and its like is read as Markdown. A wrapper whose class names a kind of box becomes a
 * callout, and any other gives way to its content.
 */
export const wrappers: Plugin = {
  mend({ tree }, { flavour }) {
    mapBlocks(tree, (blocks) => {
      const result: RootContent[] = [];
      const open: { tag: Html; from: number }[] = [];
      const close = (isClosed: boolean): void => {
        const { tag, from } = open.pop() ?? {};
        if (!tag || from === undefined || (open.length > DEEPEST && !isForGm(tag))) return;
        const classes = (attributeOf(tag.value, "class")?.split(/\s+/) ?? []).filter(
          (name) => flavour.brew || name === "toc",
        );
        const made = isClosed && isPageFurniture(classes) ? [] : wrap(tag, result.slice(from), isClosed);
        if (made) result.splice(from, Infinity, ...made);
      };
      for (const block of blocks) {
        if (block.type !== "html" || !block.data?.isWrapperTag) {
          result.push(block);
          for (let count = open.length > 0 ? takeClosings(block) : 0; count > 0; count--) close(true);
        } else if (block.value === PAGE_BREAK) while (open.length > 0 && !isForGm(open.at(-1)?.tag)) close(false);
        else if (block.value[1] === "/") close(true);
        else {
          const id = attributeOf(block.value, "id");
          if (id && /^[\w-]+$/.test(id))
            result.push({ type: "html", value: `<a id="${id}"></a>`, position: block.position });
          if (!block.value.endsWith("/>")) open.push({ tag: block, from: result.length });
        }
      }
      while (open.length > 0) close(false);
      return result;
    });
  },
};
