// These functions run in the page, so each may use nothing from outside itself.

/** Gives each page number its likely width, so that the lines around it are broken for good. */
export function reservePageNumbers({
  figures,
  usual,
}: {
  figures: Readonly<Record<string, number>>;
  usual: number;
}): void {
  for (const slot of document.querySelectorAll<HTMLElement>("[data-page-of]"))
    slot.textContent = "0".repeat(figures[slot.dataset.pageOf ?? ""] ?? usual);
}

/** The ids whose page number, were it longer or shorter, would change the height of a paragraph that gives it. */
export function findTouchyNumbers(): string[] {
  const slots = [...document.querySelectorAll<HTMLElement>(".page-number")];
  const reserved = slots.map((slot) => slot.textContent ?? "");
  const heightsWith = (text: string): number[] => {
    for (const slot of slots) slot.textContent = text;
    return slots.map((slot) => (slot.closest<HTMLElement>("p, li, dd, table, div") ?? slot).offsetHeight);
  };
  const [least, most] = [heightsWith("0"), heightsWith("000")];
  for (const [at, slot] of slots.entries()) slot.textContent = reserved[at] ?? "";
  return slots.flatMap((slot, at) => (least[at] === most[at] ? [] : (slot.dataset.pageOf ?? [])));
}

/** What only the finished pages can tell. */
export interface PageNumbers {
  /** By id. */
  readonly pages: Readonly<Record<string, number | string>>;
  /** How many figures' room to keep for a number in the running text, by id, where that is more than it needs. */
  readonly rooms: Readonly<Record<string, number>>;
  readonly headsCss: string;
}

export function writePageNumbers({ pages, rooms, headsCss }: PageNumbers): void {
  for (const slot of document.querySelectorAll<HTMLElement>("[data-page-of]")) {
    const id = slot.dataset.pageOf ?? "";
    slot.textContent = String(pages[id] ?? "");
    if (rooms[id] && slot.matches(".page-number"))
      slot.style.cssText = `display:inline-block;text-indent:0;min-width:${rooms[id]}ch`;
  }
  document.getElementById("running-heads")?.replaceChildren(headsCss);

  const pageOf = (link: Element): number => Number(link.querySelector("[data-page-of]")?.textContent);
  for (const pages of document.querySelectorAll(".index-pages")) {
    const links = [...pages.querySelectorAll<HTMLElement>(".index-page")].sort((a, b) => pageOf(a) - pageOf(b));
    for (const [at, link] of links.entries()) {
      const before = links[at - 1];
      link.hidden = pageOf(link) === 0 || (before !== undefined && pageOf(before) === pageOf(link));
    }
    pages.replaceChildren(...links);
  }
}

/** Chromium prints a link only if its target is in the page, so each of these ids that is not gets a hidden one. */
export function standInForTargets(ids: readonly string[]): void {
  const holder = document.querySelector("body [data-empty]");
  for (const id of ids.filter((each) => !document.getElementById(each)))
    holder?.append(Object.assign(document.createElement("span"), { id }));
}

/**
 * A word's box stands a little above its line, so Chromium puts one in the first line of a page on
 * the page before. Its id goes to an empty mark that is set lower.
 */
export function lowerAnchors(): void {
  const isWord = (element: Element): boolean => !!element.textContent && getComputedStyle(element).display === "inline";
  for (const word of [...document.querySelectorAll("main [id]")].filter(isWord)) {
    const mark = Object.assign(document.createElement("span"), { id: word.id });
    mark.style.cssText = "position:relative;top:0.5em";
    word.removeAttribute("id");
    word.prepend(mark);
  }
}
