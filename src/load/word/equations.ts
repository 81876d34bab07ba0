import { childAt, childrenOf, valueAt, type Xml } from "./xml.ts";

/** One of Word's equations on one line: `(level + 1)/2`. */
export function equationText(element: Xml): string {
  const part = (name: string): string => {
    const text = equationText(childAt(element, name));
    return /^[\p{L}\p{N}.]*$|^\([^()]*\)$/u.test(text) ? text : `(${text})`;
  };
  const script = (mark: string, name: string): string => part(name).replace(/^(?=.)/, mark);
  switch (element?.localName) {
    case "t":
      return element.textContent ?? "";
    case "del":
      return "";
    case "f":
      return `${part("num")}/${part("den")}`;
    case "rad":
      return `${part("deg")}√${part("e")}`;
    case "sSup":
    case "sSub":
    case "sSubSup":
      return part("e") + script("_", "sub") + script("^", "sup");
    case "nary":
      return `${valueAt(element, "naryPr", "chr") ?? "∫"}${script("_", "sub")}${script("^", "sup")} ${part("e")}`;
    case "d": {
      const inside = childrenOf(element, "e").map(equationText).join(", ");
      return (valueAt(element, "dPr", "begChr") ?? "(") + inside + (valueAt(element, "dPr", "endChr") ?? ")");
    }
    default:
      return childrenOf(element)
        .map(equationText)
        .join(/^(?:eqArr|m|mr|oMathPara)$/.test(element?.localName ?? "") ? " " : "");
  }
}
