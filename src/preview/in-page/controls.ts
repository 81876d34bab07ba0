// The controls that move about in a PDF: contents, page number, zoom and facing pages.
import { byId } from "../../documents/shared/in-page/dom.ts";
import type { Layout, PageList, Position } from "./page-list.ts";
import type { Destination } from "./pdfjs.ts";

const ZOOM_STEP = 1.25;
const [LEAST_ZOOM, MOST_ZOOM] = [0.3, 4];
const page = byId<HTMLInputElement>("page");
const contents = byId<HTMLSelectElement>("contents");
const facing = byId("facing");

interface Settings extends Layout {
  position: Position;
}

export interface ShownPdf {
  readonly list: PageList;
  readonly outline: readonly { readonly title: string; readonly dest: Destination }[];
  readonly settings: Settings;
  /** Hears the numbers of the pages in the window. */
  readonly onScroll: (pages: number[]) => void;
}

/** By file name. They outlast a reload of the page. */
const allSettings: Record<string, Settings> = JSON.parse(sessionStorage.getItem("settings") ?? "{}");
let shown: ShownPdf | undefined;

export function settingsOf(name: string): Settings {
  allSettings[name] ??= { zoom: 1, facing: false, position: { at: 0 } };
  return allSettings[name];
}

function onScroll(): void {
  if (!shown) return;
  const { list, settings } = shown;
  settings.position = list.position;
  if (document.activeElement !== page) page.value = String(settings.position.at + 1);
  void list.draw();
  shown.onScroll(list.inView);
}

function rearrange(change?: (layout: Layout) => Partial<Layout>): void {
  if (!shown) return;
  const { list, settings } = shown;
  const position = list.element.scrollTop === 0 ? { at: 0 } : list.position;
  Object.assign(settings, change?.(settings));
  facing.ariaPressed = String(settings.facing);
  list.arrange(settings);
  list.goTo(position);
  onScroll();
}

/** Gives the controls to this PDF, or hides them. */
export function showControls(pdf: ShownPdf | undefined): void {
  shown = pdf;
  const outline = pdf?.outline ?? [];
  contents.replaceChildren(new Option("Contents"), ...outline.map(({ title }) => new Option(title)));
  contents.hidden = outline.length < 2;
  byId("paging").hidden = !pdf;
  if (!pdf) return;
  byId("count").textContent = `of ${pdf.list.pages.length}`;
  pdf.list.element.addEventListener("scroll", onScroll);
  rearrange();
}

function zoomTo(next: (zoom: number) => number): void {
  rearrange(({ zoom }) => ({ zoom: Math.max(LEAST_ZOOM, Math.min(next(zoom), MOST_ZOOM)) }));
}

byId("smaller").addEventListener("click", () => zoomTo((zoom) => zoom / ZOOM_STEP));
byId("larger").addEventListener("click", () => zoomTo((zoom) => zoom * ZOOM_STEP));
byId("fit").addEventListener("click", () => zoomTo(() => 1));
facing.addEventListener("click", () => rearrange((layout) => ({ facing: !layout.facing })));
page.addEventListener("focus", () => page.select());
page.addEventListener("change", () => {
  const number = Number.parseInt(page.value, 10);
  if (number) shown?.list.goTo({ at: number - 1 });
  shown?.list.element.focus();
  onScroll();
});
contents.addEventListener("change", () => {
  void shown?.list.follow(shown.outline[contents.selectedIndex - 1]?.dest);
  contents.selectedIndex = 0;
  shown?.list.element.focus();
});
addEventListener("resize", () => rearrange());
addEventListener("pagehide", () => sessionStorage.setItem("settings", JSON.stringify(allSettings)));
