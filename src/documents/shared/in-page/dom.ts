type Child = Node | string | false | undefined;

/** An element. Strings become text, so nothing that anyone typed is ever read as HTML. */
export function h<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  properties: Partial<HTMLElementTagNameMap[K]> = {},
  ...children: Child[]
): HTMLElementTagNameMap[K] {
  const element = Object.assign(document.createElement(tag), properties);
  fill(element, ...children);
  return element;
}

export function byId<T extends HTMLElement = HTMLElement>(id: string): T {
  return document.getElementById(id) as T;
}

/** Replaces what an element holds. The keyboard's focus passes to the new element that has the old one's id. */
export function fill(element: HTMLElement, ...children: Child[]): void {
  const focused = element.contains(document.activeElement) ? document.activeElement?.id : undefined;
  element.replaceChildren(...children.filter((child) => child !== false && child !== undefined));
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}

export function option(value: string, label: string = value): HTMLOptionElement {
  return h("option", { value }, label);
}

export function button(id: string, label: string, onclick: () => void, className = ""): HTMLButtonElement {
  return h("button", { type: "button", id, className, onclick }, label);
}
