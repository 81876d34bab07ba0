import { element } from "./element.js";
import { Leaf } from "./leaf.js";

const MARGIN = 20;
/** Half as large again as on paper. */
const LARGEST_FIT = 2;

/** The pages of one PDF, in a box that scrolls. Only those near the window are drawn. */
export class Pile {
  /** A `draft` is another print, whose pages lie in place of those that it `replaces`. Neither print is ours to destroy. */
  constructor(print, draft) {
    this.print = print;
    this.draft = draft;
    const pagesOf = (source) => source.pages.map((page) => ({ page, source }));
    const pages = pagesOf(print);
    if (draft) pages.splice(draft.replaces.from - 1, draft.replaces.to - draft.replaces.from + 1, ...pagesOf(draft));
    this.leaves = pages.map(({ page, source }, at) => new Leaf(page, at + 1, (to) => this.follow(to, source)));
    this.element = element("div", { className: "pile", tabIndex: 0, role: "region", ariaLabel: "Pages" });
    for (const leaf of this.leaves) this.element.append(leaf.element);
  }

  /** `zoom` is a multiple of the size that fits the window. */
  arrange({ zoom, facing }) {
    const across = facing && this.leaves.length > 1 ? 2 : 1;
    const widest = Math.max(...this.leaves.map(({ size }) => size.width));
    const room = this.element.clientWidth - 2 * MARGIN - 4;
    this.scale = zoom * Math.max(0.1, Math.min(room / across / widest, LARGEST_FIT));
    this.element.classList.toggle("facing", across === 2);
    this.element.style.setProperty("--total-scale-factor", this.scale);
  }

  /** How far a page's top is below the window's, in pixels. */
  topOf(at) {
    return this.leaves[at].element.offsetTop - this.element.scrollTop;
  }

  /** The pages that are within `beyond` windows' heights of the window. */
  near(beyond) {
    const height = this.element.clientHeight;
    return [...this.leaves.keys()].filter((at) => {
      const top = this.topOf(at);
      return top < height * (1 + beyond) && top + this.leaves[at].element.offsetHeight > -height * beyond;
    });
  }

  /** The page a third of the way down the window, and how far down that page the window starts, in points. */
  get place() {
    const line = Math.min(this.element.clientHeight / 3, this.leaves[0].element.offsetHeight / 2);
    const below = this.leaves.findIndex(({ element }, at) => this.topOf(at) + element.offsetHeight > line);
    const at = below < 0 ? this.leaves.length - 1 : below;
    return { at, down: -this.topOf(at) / this.scale };
  }

  set place({ at, down = -MARGIN / this.scale }) {
    const leaf = this.leaves[Math.max(0, Math.min(at, this.leaves.length - 1))];
    this.element.scrollTop = Math.round(leaf.element.offsetTop + down * this.scale);
  }

  /** The number in the print of each page in the window. For a page of the draft it is one that the draft replaces. */
  get inView() {
    const { from, to } = this.draft?.replaces ?? { from: 1, to: 0 };
    const added = this.leaves.length - this.print.pages.length;
    return this.near(0).map((at) => (at < from - 1 ? at + 1 : at < to + added ? Math.min(at + 1, to) : at + 1 - added));
  }

  /** Where a page of the print or the draft lies, or else what took its place. */
  #indexOf(source, index) {
    const at = this.leaves.findIndex(({ page }) => page === source.pages[index]);
    return at < 0 ? Math.min(index, this.draft.replaces.from + this.draft.pages.length - 2) : at;
  }

  async follow(destination, source = this.print) {
    const found = typeof destination === "string" ? await source.pdf.getDestination(destination) : destination;
    if (!found) return source === this.print ? undefined : this.follow(destination);
    const [page, kind, x, y] = found;
    const at = this.#indexOf(source, typeof page === "number" ? page : await source.pdf.getPageIndex(page));
    if (kind.name !== "XYZ" || y === null) this.place = { at };
    else this.place = { at, down: this.leaves[at].size.convertToViewportPoint(x ?? 0, y)[1] - MARGIN };
  }

  /** Settles when the pages in the window are drawn. */
  drawVisible() {
    return Promise.all(this.near(0).map((at) => this.leaves[at].draw(this.scale)));
  }

  async draw() {
    const kept = new Set(this.near(3));
    for (const [at, leaf] of this.leaves.entries()) if (!kept.has(at)) leaf.erase();
    await this.drawVisible();
    if (this.element.isConnected) await Promise.all(this.near(1).map((at) => this.leaves[at].draw(this.scale)));
  }

  remove() {
    this.element.remove();
    for (const leaf of this.leaves) leaf.erase();
  }
}
