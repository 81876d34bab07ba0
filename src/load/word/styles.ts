import { attributeOf, childAt, childrenOf, isOn, valueAt, type Xml } from "./xml.ts";

const LONGEST_DESCENT = 20;

/** A document's styles, each of which takes what it does not say from the one that it is based on. */
export class Styles {
  readonly #byId = new Map<string | undefined, Element>();
  readonly #usual: string | undefined;
  /** What text has when no style says otherwise. */
  readonly defaults: Xml;

  constructor(root: Xml) {
    const styles = childrenOf(root, "style");
    for (const style of styles.toReversed()) this.#byId.set(attributeOf(style, "styleId") ?? "", style);
    const isUsual = (style: Element): boolean =>
      attributeOf(style, "type") === "paragraph" && /^(?:1|true|on)$/.test(attributeOf(style, "default") ?? "");
    this.#usual = attributeOf(styles.find(isUsual), "styleId");
    this.defaults = childAt(root, "docDefaults", "rPrDefault");
  }

  /** A paragraph or a run, then its style, then those that the style is based on. */
  layersOf(element: Element): Element[] {
    const layers = [element];
    let style = this.#byId.get(this.idOf(element));
    for (; style && layers.length < LONGEST_DESCENT; style = this.#byId.get(valueAt(style, "basedOn")))
      layers.push(style);
    return layers;
  }

  idOf(element: Element): string | undefined {
    return element.localName === "p"
      ? (valueAt(element, "pPr", "pStyle") ?? this.#usual)
      : valueAt(element, "rPr", "rStyle");
  }

  /** In lower case, the nearest first. Word gives a paragraph's style to part of one under a name that ends in "Char". */
  namesOf(element: Element): string[] {
    const names = this.layersOf(element)
      .slice(1)
      .map((style) => valueAt(style, "name") ?? "");
    return (names.length > 0 ? names : [this.idOf(element) ?? ""]).map((name) =>
      name.toLowerCase().replace(/ (?:char|car|zchn|carattere|znak)$/, ""),
    );
  }
}

/** The first of the layers to have a setting decides it. */
export function settingIn(layers: readonly Xml[], ...path: string[]): Xml {
  for (const layer of layers) {
    const setting = childAt(layer, ...path);
    if (setting) return setting;
  }
  return undefined;
}

export function isSetIn(layers: readonly Xml[], ...path: string[]): boolean {
  return isOn(settingIn(layers, ...path));
}
