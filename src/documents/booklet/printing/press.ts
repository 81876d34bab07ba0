import type { Browser } from "puppeteer-core";
import { type OpenProof, openProof } from "../../../platform/chromium/print.ts";
import type { Copy } from "./copy.ts";
import { type Frame, fill, loadFrame } from "./frame.ts";
import type { SetPart } from "./make-up.ts";

/** A failure is heard of by whoever awaits the work, if anyone does. */
export function ahead<T>(work: Promise<T>): Promise<T> {
  work.catch(() => undefined);
  return work;
}

/**
 * Gives a fresh proof for each print, since Chromium numbers a PDF's tags by all that its page has done. The next one
 * can be got ready ahead of time: opened, given its frame, and filled with parts as they are fitted.
 */
export class Press {
  readonly #browser: Browser;
  #opened: Promise<OpenProof> | undefined;
  #prepared: Promise<OpenProof> | undefined;
  /** By the number of a part's first unit. */
  readonly #filled = new Map<number, { readonly key: string; readonly done: Promise<void> }>();

  constructor(browser: Browser) {
    this.#browser = browser;
  }

  open(): Promise<OpenProof> {
    this.#opened ??= ahead(openProof(this.#browser, "screen"));
    return this.#opened;
  }

  prepare(copy: Copy, framing: Frame | Promise<Frame>): Promise<OpenProof> {
    this.#prepared ??= ahead(
      this.open().then(async (proof) => {
        await loadFrame(proof, copy, framing);
        return proof;
      }),
    );
    return this.#prepared;
  }

  /** Puts a part in, in place of any earlier fitting of it. */
  fill(copy: Copy, frame: Frame, { part: { at }, key, fitted }: SetPart): Promise<void> {
    const earlier = this.#filled.get(at);
    if (earlier?.key === key) return earlier.done;
    const ready = Promise.all([this.prepare(copy, frame), earlier?.done]);
    const done = ahead(ready.then(([proof]) => fill(proof, copy, at, fitted.html)));
    this.#filled.set(at, { key, done });
    return done;
  }

  /** A proof with the whole book in it, for the taker to print once and close. */
  async take(copy: Copy, frame: Frame, set: readonly SetPart[]): Promise<OpenProof> {
    const [proof] = await Promise.all([this.prepare(copy, frame), ...set.map((each) => this.fill(copy, frame, each))]);
    this.#opened = this.#prepared = undefined;
    this.#filled.clear();
    return proof;
  }

  /** Closes a proof that was never taken. */
  close(): void {
    if (this.#opened) ahead(this.#opened.then((proof) => proof.close()));
  }
}
