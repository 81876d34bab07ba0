import { element } from "./element.js";
import { Leaf } from "./leaf.js";
import { openPdf } from "./pdfjs.js";

const MARGIN = 20;
/** Half as large again as on paper. */
const LARGEST_FIT = 2;

/** The pages of one PDF, in a box that scrolls. Only those near the window are drawn. */
export class Pile {
  static async open(data) {
    const pdf = await openPdf(data);
    const pages = await Promise.all(Array.from({ length: pdf.numPages }, (_, at) => pdf.getPage(at + 1)));
    return new Pile(pdf, pages);
  }

  constructor(pdf, pages) {
    this.pdf = pdf;
    this.leaves = pages.map((page) => new Leaf(page, (destination) => this.follow(destination)));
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

  async follow(destination) {
    const found = typeof destination === "string" ? await this.pdf.getDestination(destination) : destination;
    if (!found) return;
    const [page, kind, x, y] = found;
    const at = typeof page === "number" ? page : await this.pdf.getPageIndex(page);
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
    this.pdf.destroy();
  }
}
