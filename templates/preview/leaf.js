import { element } from "./element.js";
import { TextLayerBuilder } from "./pdfjs.js";

/** Safari draws nothing on a larger canvas. */
const MOST_PIXELS = 16_000_000;

/** One page. It is blank paper of the right size until it is drawn. */
export class Leaf {
  #drawing;
  #task;
  #scale;
  #words;

  constructor(page, number, follow) {
    this.page = page;
    this.follow = follow;
    this.size = page.getViewport({ scale: 1 });
    this.element = element("div", { className: "leaf", role: "group", ariaLabel: `Page ${number}` });
    for (const side of ["width", "height"])
      this.element.style[side] = `calc(var(--total-scale-factor) * ${this.size[side]}px)`;
  }

  text() {
    this.content ??= this.page.getTextContent();
    return this.content;
  }

  /** What was drawn before stays until the new drawing is whole. */
  draw(scale) {
    if (this.#scale === scale) return this.#drawing;
    this.#task?.cancel();
    this.#scale = scale;
    this.#drawing = this.#paint(scale).catch((error) => {
      if (this.#scale === scale && error.name !== "RenderingCancelledException") throw error;
    });
    return this.#drawing;
  }

  erase() {
    if (this.#scale === undefined) return;
    this.#task?.cancel();
    this.#words?.cancel();
    this.#scale = undefined;
    this.element.replaceChildren();
  }

  async #paint(scale) {
    const { page, size } = this;
    const sharpest = Math.sqrt(MOST_PIXELS / (size.width * size.height));
    const viewport = page.getViewport({ scale: Math.min(scale * devicePixelRatio, sharpest) });
    const canvas = element("canvas", { width: Math.round(viewport.width), height: Math.round(viewport.height) });
    const task = page.render({ canvas, viewport });
    this.#task = task;
    const [, annotations] = await Promise.all([task.promise, page.getAnnotations()]);
    const words = new TextLayerBuilder({ pdfPage: page });
    await words.render({ viewport: page.getViewport({ scale }) });
    if (this.#task !== task || this.#scale !== scale) return words.cancel();
    this.#words?.cancel();
    this.#words = words;
    const links = annotations.filter(({ subtype, url, dest }) => subtype === "Link" && (url || dest));
    this.element.replaceChildren(canvas, words.div, ...links.map((link) => this.#link(link)));
  }

  /** pdf.js gives a `url` only for the web, mail and the like, never for a script. */
  #link({ rect, url, dest, overlaidText }) {
    const link = url
      ? element("a", { href: url, title: url, target: "_blank", rel: "noreferrer" })
      : element("a", { href: location.hash || "#", ariaLabel: overlaidText ?? "Go to the place referred to" });
    link.className = "page-link";
    if (!url)
      link.addEventListener("click", (event) => {
        event.preventDefault();
        this.follow(dest);
      });
    const [x1, y1, x2, y2] = this.size.convertToViewportRectangle(rect);
    const across = (length) => `${(100 * length) / this.size.width}%`;
    const down = (length) => `${(100 * length) / this.size.height}%`;
    Object.assign(link.style, {
      left: across(Math.min(x1, x2)),
      top: down(Math.min(y1, y2)),
      width: across(Math.abs(x2 - x1)),
      height: down(Math.abs(y2 - y1)),
    });
    return link;
  }
}
