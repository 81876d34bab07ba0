import { inRoman } from "../../markdown/numerals.ts";
import { settingIn } from "./styles.ts";
import { attributeOf, childAt, childrenOf, valueAt, type Xml } from "./xml.ts";

export interface Item {
  /** From 0. */
  readonly level: number;
  /** As Word shows it: `3.`, `b)` or `2.1`. A bullet is `-`. */
  readonly label: string;
}

function written(number: number, format = ""): string {
  if (!/Letter|Roman/.test(format) || !(number >= 1 && number < 4000)) return String(number);
  const letter = String.fromCharCode(97 + ((number - 1) % 26));
  const lower = format.endsWith("Roman") ? inRoman(number).toLowerCase() : letter.repeat(Math.ceil(number / 26));
  return format.startsWith("upper") ? lower.toUpperCase() : lower;
}

function byAttribute(elements: readonly Element[], name: string): Map<string | undefined, Element> {
  return new Map(elements.map((element) => [attributeOf(element, name), element]));
}

/** Word stores no numbers. It counts the items of each list from the top of the document, and so does this. */
export class Numbering {
  readonly #lists: Map<string | undefined, Element>;
  readonly #designs: Map<string | undefined, Element>;
  readonly #counts = new Map<Xml, number[]>();
  readonly #begun = new Set<string>();

  constructor(root: Xml) {
    this.#lists = byAttribute(childrenOf(root, "num"), "numId");
    this.#designs = byAttribute(childrenOf(root, "abstractNum"), "abstractNumId");
  }

  #designOf(list: Element): Xml {
    const design = this.#designs.get(valueAt(list, "abstractNumId"));
    const link = valueAt(design, "numStyleLink");
    return link ? [...this.#designs.values()].find((other) => valueAt(other, "styleLink") === link) : design;
  }

  /** Counts a paragraph, which is given with its styles. */
  next(layers: readonly Element[]): Item | undefined {
    const id = valueAt(settingIn(layers, "pPr", "numPr", "numId"));
    const list = this.#lists.get(id);
    if (!list) return undefined;
    const level = Math.min(
      8,
      Math.abs(Number.parseInt(valueAt(settingIn(layers, "pPr", "numPr", "ilvl")) ?? "", 10)) || 0,
    );
    const design = this.#designOf(list);
    const changeAt = (at: number): Xml => byAttribute(childrenOf(list, "lvlOverride"), "ilvl").get(String(at));
    const lookAt = (at: number): Xml =>
      childAt(changeAt(at), "lvl") ?? byAttribute(childrenOf(design, "lvl"), "ilvl").get(String(at));
    const startAt = (at: number): number =>
      Number(valueAt(changeAt(at), "startOverride") ?? valueAt(lookAt(at), "start") ?? 1);

    const counts = this.#counts.get(design)?.slice(0, level + 1) ?? [];
    const restarts = childAt(changeAt(level), "startOverride") && !this.#begun.has(`${id} ${level}`);
    const last = restarts ? undefined : counts[level];
    counts[level] = last === undefined ? startAt(level) : last + 1;
    this.#counts.set(design, counts);
    this.#begun.add(`${id} ${level}`);

    const pattern = valueAt(lookAt(level), "lvlText")?.slice(0, 100) ?? `%${level + 1}.`;
    const format = valueAt(lookAt(level), "numFmt");
    if (format === "none" || pattern.trim() === "") return undefined;
    if (format === "bullet") return { level, label: "-" };
    const label = pattern.replace(/%([1-9])/g, (_, figure: string) => {
      const at = Number(figure) - 1;
      return written(counts[at] ?? startAt(at), valueAt(lookAt(at), "numFmt"));
    });
    return { level, label: label.trim() };
  }
}
