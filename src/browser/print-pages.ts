// These functions run in the page, so each may use nothing from outside itself.

/** Tries the classes in each element's `data-fit`, one after another, until it is no taller than it may be. */
export function fitToPage(): void {
  for (const element of document.querySelectorAll<HTMLElement>("[data-fit]")) {
    element.classList.add("measuring");
    for (const setting of element.dataset.fit?.split(" ") ?? []) {
      if (element.scrollHeight <= element.clientHeight + 1) break;
      element.classList.add(setting);
    }
    element.classList.remove("measuring");
  }
}

/** Keeps small boxes and tables in one piece. Holding a tall one together would leave a hole in the page before. */
export function keepTogether({ tallestMm }: { tallestMm: number }): void {
  const tallest = (tallestMm * 96) / 25.4;
  const heightOf = (block: Element): number => [...block.getClientRects()].reduce((sum, { height }) => sum + height, 0);
  const blocks = [...document.querySelectorAll(".table, .box, blockquote, pre")];
  for (const block of blocks.filter((each) => heightOf(each) <= tallest)) block.classList.add("whole");
}

/** Sends a long table to the next page, where it may fit whole, unless at least this much of it fits here. */
export function keepTableOpenings({ openingMm }: { openingMm: number }): void {
  const opening = (openingMm * 96) / 25.4;
  const rows = [...document.querySelectorAll<HTMLTableElement>(".table:not(.whole) > table")].flatMap((table) => {
    let height = 0;
    return [...table.rows].slice(0, -1).filter((row, at, all) => {
      height += row.getClientRects()[0]?.height ?? 0;
      return height + (all[at + 1]?.getClientRects()[0]?.height ?? 0) < opening;
    });
  });
  for (const row of rows) row.classList.add("with-next");
}

/** Writes in what only a print can tell: the page that each id is on, and the running heads. */
export function fillPageNumbers({ pages, headsCss }: { pages: Record<string, number>; headsCss: string }): void {
  for (const slot of document.querySelectorAll<HTMLElement>("[data-page-of]")) {
    slot.textContent = String(pages[slot.dataset.pageOf ?? ""] ?? "");
  }
  document.getElementById("running-heads")?.replaceChildren(headsCss);
}
