/** Runs in the page, once its page numbers are written in. */
export function tidyPageNumbers(): void {
  // A number that pushes its own target back a page and then shrinks would never settle, so from its second writing
  // on it keeps the room that it has had.
  for (const slot of document.querySelectorAll<HTMLElement>(".page-number")) {
    const { figures } = slot.dataset;
    const length = slot.textContent?.length ?? 0;
    if (Number(figures) > length) slot.style.cssText = `display:inline-block;text-indent:0;min-width:${figures}ch`;
    slot.dataset.figures = figures === undefined ? "0" : String(Math.max(Number(figures), length));
  }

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

/**
 * Runs in the page. A word's box stands a little above its line, so Chromium puts one in the first line of a page on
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
