/** Word's elements are known here by their names alone, since the strict and the usual format have different namespaces. */
export type Xml = Element | undefined;

export function childrenOf(parent: Xml, name?: string): Element[] {
  const found: Element[] = [];
  for (let node = parent?.firstChild; node; node = node.nextSibling)
    if (node.nodeType === node.ELEMENT_NODE && (!name || (node as Element).localName === name))
      found.push(node as Element);
  return found;
}

export function childAt(parent: Xml, ...path: string[]): Xml {
  return path.reduce((element, name) => childrenOf(element, name)[0], parent);
}

export function nextOf(element: Element): Xml {
  let node = element.nextSibling;
  while (node && node.nodeType !== node.ELEMENT_NODE) node = node.nextSibling;
  return (node ?? undefined) as Xml;
}

export function allIn(parent: Xml, name: string): Element[] {
  return parent ? Array.from(parent.getElementsByTagNameNS("*", name)) : [];
}

export function attributeOf(element: Xml, name: string): string | undefined {
  return element?.getAttributeNS(element.namespaceURI, name) || undefined;
}

export function valueAt(parent: Xml, ...path: string[]): string | undefined {
  return attributeOf(childAt(parent, ...path), "val");
}

/** A setting such as bold is on if it is there, unless its value says otherwise. */
export function isOn(setting: Xml): boolean {
  return setting !== undefined && !/^(?:0|false|off|none)$/.test(attributeOf(setting, "val") ?? "");
}

export function wordsIn(element: Xml): string {
  return allIn(element, "t")
    .map(({ textContent }) => textContent)
    .join("");
}

/** A new element in the namespace of `beside`. */
export function elementLike(beside: Element, name: string, attributes: Record<string, string> = {}): Element {
  const { ownerDocument, namespaceURI } = beside;
  const prefix = beside.prefix ?? "w";
  const element = ownerDocument.createElementNS(namespaceURI, `${prefix}:${name}`);
  for (const [key, value] of Object.entries(attributes))
    element.setAttributeNS(namespaceURI, `${prefix}:${key}`, value);
  return element;
}
