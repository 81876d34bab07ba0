// These run in the page, so each may use nothing from outside itself.

/**
 * Moves panels from each page that is too full to extra pages at the end, those that rules brought first.
 * Gives the ids of any that are too big for a page of their own.
 */
export function spillPanels(): string[] {
  const excess = (body: Element): number => body.scrollHeight - body.clientHeight;
  const stacksOf = (body: Element): HTMLElement[] => [...body.querySelectorAll<HTMLElement>(".stack")];
  const relief = (body: Element, stack: HTMLElement): number => {
    const before = excess(body);
    stack.hidden = true;
    const after = excess(body);
    stack.hidden = false;
    return before - after;
  };

  const moved: HTMLElement[] = [];
  for (const body of document.querySelectorAll(".page > main")) {
    const all = stacksOf(body);
    while (excess(body) > 1) {
      const last = stacksOf(body).reverse();
      const candidates = [...last.filter((stack) => stack.classList.contains("guest")), ...last];
      const stack = candidates.find((each) => relief(body, each) > 0) ?? last[0];
      if (!stack) break;
      stack.remove();
    }
    moved.push(...all.filter((stack) => !stack.isConnected));
    for (const part of body.querySelectorAll(".band, .column")) if (!part.querySelector(".stack")) part.remove();
  }

  const extra = (document.querySelector("template") as HTMLTemplateElement).content.firstElementChild as Element;
  const tooBig: string[] = [];
  let body: Element | undefined;
  for (const stack of moved) {
    body?.append(stack);
    if (body && excess(body) <= 1) continue;
    body = document.body.appendChild(extra.cloneNode(true) as Element).querySelector("main") as Element;
    body.append(stack);
    if (excess(body) > 1) tooBig.push(stack.dataset.panel ?? "");
  }
  return tooBig;
}

/** The names of the fields in the order that they are read. */
export function fieldOrder(): string[] {
  return [...document.querySelectorAll<HTMLElement>("[data-field]")].map(({ dataset }) => dataset.field ?? "");
}
