// These run in the page, so each may use nothing from outside itself.

/**
 * Moves panels from each page that is too full to a later page with room, or else to extra pages at the end.
 * Those that rules brought go first.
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

  const bodies = [...document.querySelectorAll(".page > main")];
  const settle = (body: Element): void => {
    for (const part of body.querySelectorAll(".band, .column")) {
      part.classList.toggle("grows", part.querySelector(".stack.grows") !== null);
      if (!part.querySelector(".stack")) part.remove();
    }
  };
  const fitsIn = (body: Element, stack: HTMLElement): boolean => {
    const like = body.querySelectorAll(stack.classList.contains("full") ? ".stack.full" : ".stack:not(.full)");
    for (const column of new Set([...like].map(({ parentElement }) => parentElement))) {
      column?.append(stack);
      if (excess(body) <= 1) return true;
    }
    stack.remove();
    return false;
  };

  const moved: HTMLElement[] = [];
  for (const [page, body] of bodies.entries()) {
    const last = stacksOf(body).reverse();
    const candidates = [...last.filter((stack) => stack.classList.contains("guest")), ...last];
    while (excess(body) > 1) {
      const shown = candidates.filter(({ hidden }) => !hidden);
      const stack = shown.find((each) => relief(body, each) > 0) ?? shown[0];
      if (!stack) break;
      stack.hidden = true;
    }
    // A big panel that went late may have left room for a small one that went early.
    for (const stack of stacksOf(body).filter(({ hidden }) => hidden)) {
      stack.hidden = false;
      if (excess(body) <= 1) continue;
      stack.remove();
      if (!bodies.slice(page + 1).some((later) => fitsIn(later, stack))) moved.push(stack);
    }
    settle(body);
    if (stacksOf(body).length === 0 && page > 0) body.parentElement?.remove();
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
