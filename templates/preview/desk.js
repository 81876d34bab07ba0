// What lies under the bars: one file at a time, and the controls that move about in it.
import { byId, element } from "./element.js";
import { openPrint } from "./pdfjs.js";
import { Pile } from "./pile.js";
import { samePlace } from "./place.js";

const ZOOM_STEP = 1.25;
const [LEAST_ZOOM, MOST_ZOOM] = [0.3, 4];
const [desk, page, contents, facing] = ["desk", "page", "contents", "facing"].map(byId);

/** By file name. They outlast a reload of the page. */
const memories = JSON.parse(sessionStorage.getItem("memories") ?? "{}");
/** The file on show: its `name` and `version`, the version of its `draft`, and a `pile` or a `frame`. */
let shown = {};
let outline = [];

function memoryOf(name) {
  memories[name] ??= { zoom: 1, facing: false, place: { at: 0 } };
  return memories[name];
}

function onScroll() {
  const { pile, name } = shown;
  if (!pile) return;
  const memory = memoryOf(name);
  memory.place = pile.place;
  if (document.activeElement !== page) page.value = memory.place.at + 1;
  pile.draw();
  dispatchEvent(new CustomEvent("pagesinview", { detail: pile.inView }));
}

function rearrange(change = () => {}) {
  const { pile, name } = shown;
  if (!pile) return;
  const memory = memoryOf(name);
  const place = pile.element.scrollTop === 0 ? { at: 0 } : pile.place;
  change(memory);
  facing.ariaPressed = String(memory.facing);
  pile.arrange(memory);
  pile.place = place;
  onScroll();
}

async function fetchPrint(name) {
  const response = await fetch(`/${name}?shown`);
  if (!response.ok) throw new Error(await response.text());
  return openPrint(await response.arrayBuffer());
}

async function openDraft({ replaces, pdf }) {
  return { replaces, ...(await openPrint(Uint8Array.from(atob(pdf), (letter) => letter.charCodeAt(0)))) };
}

/** Removes a pile, with those of its prints that the `kept` one does not share. */
function discard(pile, kept) {
  pile.remove();
  pile.draft?.pdf.destroy();
  if (pile.print !== kept?.print) pile.print.pdf.destroy();
}

/** Lays a PDF out of sight and draws what will be in the window, so that it can take the old one's place at once. */
async function preparePile({ name, version }, draft) {
  const old = shown.name === name ? shown.pile : undefined;
  const print = old && version === shown.version ? old.print : await fetchPrint(name);
  const pile = new Pile(print, draft && (await openDraft(draft)));
  try {
    pile.element.classList.add("waiting");
    desk.append(pile.element);
    pile.arrange(memoryOf(name));
    // The reader may be scrolling meanwhile.
    const scrolled = () => old?.element.scrollTop ?? 0;
    const before = scrolled();
    pile.place = old ? await samePlace(old, pile) : memoryOf(name).place;
    const shift = pile.element.scrollTop - before;
    let drawnFor;
    do {
      pile.element.scrollTo(old?.element.scrollLeft ?? 0, scrolled() + shift);
      drawnFor = scrolled();
      await pile.drawVisible();
    } while (drawnFor !== scrolled());
    return { pile, outline: (await print.pdf.getOutline()) ?? [] };
  } catch (error) {
    discard(pile, old);
    throw error;
  }
}

async function prepareFrame(name) {
  const frame = element("iframe", { className: "waiting", title: name, src: `/${name}?shown` });
  await new Promise((resolve) => {
    frame.addEventListener("load", resolve);
    desk.append(frame);
  });
  return { frame };
}

/** Puts a file on the desk in place of the last, or clears it. One call must end before the next. */
export async function showFile(file, draft) {
  const { name, version } = file ?? {};
  if (name === shown.name && version === shown.version && draft?.version === shown.draft) return;
  const fresh = name ? await (name.endsWith(".pdf") ? preparePile(file, draft) : prepareFrame(name)) : {};
  const hasFocus = document.activeElement === document.body || desk.contains(document.activeElement);
  if (shown.pile) discard(shown.pile, fresh.pile);
  shown.frame?.remove();
  shown = { name, version, draft: draft?.version, ...fresh };
  const { pile, frame } = shown;
  (pile?.element ?? frame)?.classList.remove("waiting");

  outline = fresh.outline ?? [];
  contents.replaceChildren(new Option("Contents"), ...outline.map(({ title }) => new Option(title)));
  contents.hidden = outline.length < 2;
  byId("paging").hidden = !pile;
  if (!pile) return;
  byId("count").textContent = `of ${pile.leaves.length}`;
  pile.element.addEventListener("scroll", onScroll);
  if (hasFocus) pile.element.focus({ preventScroll: true });
  rearrange();
}

function zoomTo(zoom) {
  rearrange((memory) => {
    memory.zoom = Math.max(LEAST_ZOOM, Math.min(zoom(memory.zoom), MOST_ZOOM));
  });
}

byId("smaller").addEventListener("click", () => zoomTo((zoom) => zoom / ZOOM_STEP));
byId("larger").addEventListener("click", () => zoomTo((zoom) => zoom * ZOOM_STEP));
byId("fit").addEventListener("click", () => zoomTo(() => 1));
facing.addEventListener("click", () =>
  rearrange((memory) => {
    memory.facing = !memory.facing;
  }),
);
page.addEventListener("focus", () => page.select());
page.addEventListener("change", () => {
  const number = Number.parseInt(page.value, 10);
  if (number && shown.pile) shown.pile.place = { at: number - 1 };
  shown.pile?.element.focus();
  onScroll();
});
contents.addEventListener("change", () => {
  shown.pile?.follow(outline[contents.selectedIndex - 1]?.dest);
  contents.selectedIndex = 0;
  shown.pile?.element.focus();
});
addEventListener("resize", () => rearrange());
addEventListener("pagehide", () => sessionStorage.setItem("memories", JSON.stringify(memories)));
