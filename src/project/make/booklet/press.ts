import type { Browser } from "puppeteer-core";
import { type OpenProof, openProof } from "../../../browser/print.ts";
import { type Copy, type Frame, loadFrame } from "./copy.ts";

/** A failure is heard of by whoever awaits the work, if anyone does. */
export function ahead<T>(work: Promise<T>): Promise<T> {
  work.catch(() => undefined);
  return work;
}

/**
 * Gives a fresh proof for each print, since Chromium numbers a PDF's tags by all that its page has done. The next one
 * can be got ready ahead of time, in two stages.
 */
export class Press {
  readonly #browser: Browser;
  #opened: Promise<OpenProof> | undefined;
  #prepared: Promise<OpenProof> | undefined;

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

  /** A proof with the frame in it, for the taker to print once and close. */
  async take(copy: Copy, frame: Frame): Promise<OpenProof> {
    const proof = await this.prepare(copy, frame);
    this.#opened = this.#prepared = undefined;
    return proof;
  }

  /** Closes a proof that was never taken. */
  close(): void {
    if (this.#opened) ahead(this.#opened.then((proof) => proof.close()));
  }
}
