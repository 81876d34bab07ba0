import type { Browser } from "puppeteer-core";
import { type OpenTab, openTab } from "../../../platform/chromium/print.ts";
import { type Frame, fill, loadFrame } from "./frame.ts";
import type { PrintInput } from "./input.ts";
import type { FittedPart } from "./paginate.ts";

/** A failure is heard of by whoever awaits the work, if anyone does. */
export function ahead<T>(work: Promise<T>): Promise<T> {
  work.catch(() => undefined);
  return work;
}

/**
 * Gives a fresh tab for each print, since Chromium numbers a PDF's tags by all that its page has done. The next one
 * can be got ready ahead of time: opened, given its frame, and filled with parts as they are fitted.
 */
export class PrintTabs {
  readonly #browser: Browser;
  #opened: Promise<OpenTab> | undefined;
  #prepared: Promise<OpenTab> | undefined;
  /** By the number of a part's first unit. */
  readonly #filled = new Map<number, { readonly key: string; readonly done: Promise<void> }>();

  constructor(browser: Browser) {
    this.#browser = browser;
  }

  open(): Promise<OpenTab> {
    this.#opened ??= ahead(openTab(this.#browser, "screen"));
    return this.#opened;
  }

  prepare(input: PrintInput, framing: Frame | Promise<Frame>): Promise<OpenTab> {
    this.#prepared ??= ahead(
      this.open().then(async (tab) => {
        await loadFrame(tab, input, framing);
        return tab;
      }),
    );
    return this.#prepared;
  }

  /** Puts a part in, in place of any earlier fitting of it. */
  fill(input: PrintInput, frame: Frame, { part: { at }, key, fitted }: FittedPart): Promise<void> {
    const earlier = this.#filled.get(at);
    if (earlier?.key === key) return earlier.done;
    const ready = Promise.all([this.prepare(input, frame), earlier?.done]);
    const done = ahead(ready.then(([tab]) => fill(tab, input, at, fitted.html)));
    this.#filled.set(at, { key, done });
    return done;
  }

  /** A tab with the whole book in it, for the taker to print once and close. */
  async take(input: PrintInput, frame: Frame, fittedParts: readonly FittedPart[]): Promise<OpenTab> {
    const [tab] = await Promise.all([
      this.prepare(input, frame),
      ...fittedParts.map((each) => this.fill(input, frame, each)),
    ]);
    this.#opened = this.#prepared = undefined;
    this.#filled.clear();
    return tab;
  }

  /** Closes a tab that was never taken. */
  close(): void {
    if (this.#opened) ahead(this.#opened.then((tab) => tab.close()));
  }
}
