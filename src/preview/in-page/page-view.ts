import type { PageViewport, PDFPageProxy, RenderTask } from "pdfjs-dist/legacy/build/pdf.mjs";
import { h } from "../../documents/shared/in-page/dom.ts";
import { type Destination, TextLayerBuilder } from "./pdfjs.ts";

/** Safari draws nothing on a larger canvas. */
const MOST_PIXELS = 16_000_000;

type TextLayer = InstanceType<typeof TextLayerBuilder>;

interface Annotation {
  readonly subtype: string;
  readonly rect: number[];
  /** pdf.js gives one only for the web, mail and the like, never for a script. */
  readonly url?: string;
  readonly dest?: Destination;
  readonly overlaidText?: string;
}

/** One page. It is blank paper of the right size until it is drawn. */
export class PageView {
  readonly page: PDFPageProxy;
  readonly size: PageViewport;
  readonly element: HTMLElement;
  readonly #follow: (destination: Destination) => void;
  #text: ReturnType<PDFPageProxy["getTextContent"]> | undefined;
  #drawing: Promise<void> | undefined;
  #task: RenderTask | undefined;
  #scale: number | undefined;
  #textLayer: TextLayer | undefined;

  constructor(page: PDFPageProxy, number: number, follow: (destination: Destination) => void) {
    this.page = page;
    this.#follow = follow;
    this.size = page.getViewport({ scale: 1 });
    this.element = h("div", { className: "pdf-page", role: "group", ariaLabel: `Page ${number}` });
    for (const side of ["width", "height"] as const)
      this.element.style[side] = `calc(var(--total-scale-factor) * ${this.size[side]}px)`;
  }

  text(): ReturnType<PDFPageProxy["getTextContent"]> {
    this.#text ??= this.page.getTextContent();
    return this.#text;
  }

  /** What was drawn before stays until the new drawing is whole. */
  async draw(scale: number): Promise<void> {
    if (this.#scale === scale) return this.#drawing;
    this.#task?.cancel();
    this.#scale = scale;
    this.#drawing = this.#paint(scale).catch((error: Error) => {
      if (this.#scale === scale && error.name !== "RenderingCancelledException") throw error;
    });
    return this.#drawing;
  }

  erase(): void {
    if (this.#scale === undefined) return;
    this.#task?.cancel();
    this.#textLayer?.cancel();
    this.#scale = undefined;
    this.element.replaceChildren();
  }

  async #paint(scale: number): Promise<void> {
    const { page, size } = this;
    const sharpest = Math.sqrt(MOST_PIXELS / (size.width * size.height));
    const viewport = page.getViewport({ scale: Math.min(scale * devicePixelRatio, sharpest) });
    const canvas = h("canvas", { width: Math.round(viewport.width), height: Math.round(viewport.height) });
    const task = page.render({ canvas, viewport });
    this.#task = task;
    const [, annotations]: [unknown, Annotation[]] = await Promise.all([task.promise, page.getAnnotations()]);
    const textLayer = new TextLayerBuilder({ pdfPage: page });
    // Its types demand `images`, which it does without.
    await textLayer.render({ viewport: page.getViewport({ scale }) } as Parameters<TextLayer["render"]>[0]);
    if (this.#task !== task || this.#scale !== scale) return textLayer.cancel();
    this.#textLayer?.cancel();
    this.#textLayer = textLayer;
    const links = annotations.filter(({ subtype, url, dest }) => subtype === "Link" && (url || dest));
    this.element.replaceChildren(canvas, textLayer.div, ...links.map((link) => this.#link(link)));
  }

  #link({ rect, url, dest, overlaidText }: Annotation): HTMLElement {
    const link = url
      ? h("a", { href: url, title: url, target: "_blank", rel: "noreferrer" })
      : h("a", { href: location.hash || "#", ariaLabel: overlaidText ?? "Go to the place referred to" });
    link.className = "page-link";
    if (!url)
      link.addEventListener("click", (event) => {
        event.preventDefault();
        this.#follow(dest);
      });
    const [x1, y1, x2, y2] = this.size.convertToViewportRectangle(rect);
    const across = (length: number): string => `${(100 * length) / this.size.width}%`;
    const down = (length: number): string => `${(100 * length) / this.size.height}%`;
    Object.assign(link.style, {
      left: across(Math.min(x1, x2)),
      top: down(Math.min(y1, y2)),
      width: across(Math.abs(x2 - x1)),
      height: down(Math.abs(y2 - y1)),
    });
    return link;
  }
}
