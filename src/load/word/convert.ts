import { createHash } from "node:crypto";
import { DOMParser, XMLSerializer } from "@xmldom/xmldom";
import mammoth from "mammoth";
import type { Conversion } from "../../diagnostics/place.ts";
import { saysGmOnly } from "../../markdown/secrets/words.ts";
import { annotate } from "./annotate.ts";
import { archiveOf, isXml, partsOf } from "./archive.ts";
import type { WordNode } from "./blocks.ts";
import { markdownOf } from "./markdown.ts";
import { Numbering } from "./numbering.ts";
import { Styles } from "./styles.ts";
import { allIn, wordsIn } from "./xml.ts";

interface MammothDocument extends WordNode {
  readonly notes: { resolve(call: WordNode): { body: WordNode[] } | null };
}

/** The name of a part's first element says what the part is. Its own name is for the program that saved it to choose. */
const KIND = /<(?:\w+:)?(\w+)\s[^>]*wordprocessingml/;
const PRINTABLE = /^image\/(?:png|jpe?g|gif|webp|svg\+xml)$/;

function parsed(part: Buffer): Element {
  const fail = (message: string): never => {
    throw new Error(message);
  };
  const parser = new DOMParser({ errorHandler: { warning: fail, error: fail, fatalError: fail } });
  return parser.parseFromString(new TextDecoder().decode(part), "text/xml").documentElement;
}

/** Annotates the parts that have text, and gives the words of a page's head, foot or watermark that say "GM only". */
function prepare(parts: Map<string, Buffer>): string | undefined {
  const named = (kind: RegExp): [string, Element][] =>
    [...parts]
      .filter(
        ([name, part]) =>
          isXml(name) &&
          !name.includes("glossary/") &&
          kind.test(KIND.exec(part.toString("utf8", 0, 20_000))?.[1] ?? ""),
      )
      .map(([name, part]) => [name, parsed(part)]);
  const styles = new Styles(named(/^styles$/).sort(([a], [b]) => a.length - b.length)[0]?.[1]);
  const lists = named(/^numbering$/)[0]?.[1];
  const texts = named(/^(?:document|footnotes|endnotes)$/);
  if (!texts.some(([, root]) => root.localName === "document")) throw new Error("There is no main text.");
  for (const [name, root] of texts) {
    annotate(root, styles, new Numbering(lists));
    parts.set(name, Buffer.from(new XMLSerializer().serializeToString(root)));
  }
  return named(/^(?:hdr|ftr)$/)
    .flatMap(([, root]) => [
      ...allIn(root, "p").map(wordsIn),
      ...allIn(root, "textpath").map((mark) => mark.getAttribute("string") ?? ""),
    ])
    .flatMap((line) => line.split(/[()[\]:|–—]| - /))
    .find(saysGmOnly)
    ?.trim();
}

async function treeOf(buffer: Buffer): Promise<MammothDocument> {
  let tree: MammothDocument | undefined;
  await mammoth.convertToHtml(
    { buffer },
    {
      includeEmbeddedStyleMap: false,
      transformDocument(document: MammothDocument) {
        tree = document;
        return { ...document, children: [] };
      },
    },
  );
  return tree as MammothDocument;
}

export async function convert(bytes: Uint8Array, isAlone: boolean): Promise<{ text: string; conversion: Conversion }> {
  const parts = await partsOf(bytes);
  const stamp = prepare(parts);
  const tree = await treeOf(await archiveOf(parts));
  const noteOf = (call: WordNode): WordNode[] => tree.notes.resolve(call)?.body ?? [];

  const names = new Map<WordNode, string>();
  const pictures: Record<string, string> = {};
  const gather = async (nodes: readonly WordNode[], isInNote: boolean): Promise<void> => {
    for (const node of nodes) {
      if (node.children) await gather(node.children, isInNote);
      if (node.type === "noteReference" && !isInNote) await gather(noteOf(node), true);
      if (!PRINTABLE.test(node.contentType ?? "")) continue;
      // A picture that is only linked to is never fetched, and a missing one may throw before it promises.
      const data = await (async () => node.readAsBuffer?.())().catch(() => undefined);
      if (!data) continue;
      // Named by its content, so that the text changes whenever the picture does.
      const name = `picture-${createHash("sha256").update(data).digest("hex").slice(0, 16)}`;
      names.set(node, name);
      pictures[name] ??= `data:${node.contentType};base64,${data.toString("base64")}`;
    }
  };
  await gather(tree.children ?? [], false);

  const { text, ...rest } = markdownOf({ body: tree.children ?? [], noteOf, pictures: names, stamp }, isAlone);
  return { text, conversion: { ...rest, pictures } };
}
