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
