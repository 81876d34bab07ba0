import { setImmediate as nextTurn } from "node:timers/promises";
import { Fault } from "../diagnostics/report.ts";
import type { PageRange, Pagination } from "../documents/booklet/printing/partial-print.ts";
import type { Live } from "../documents/booklet/printing/print.ts";

/** Pages to show in place of some of the last print's. */
export interface ShownDraft {
  readonly version: number;
  readonly replaces: PageRange;
  /** In base 64. It goes with the news, as it may be out of date by the time that a page could ask for it. */
  readonly pdf: string;
}

/** For one booklet, whose pages in view are printed ahead of the rest. */
export class Drafts {
  /** As they are numbered in the last print. */
  inView: PageRange = { from: 1, to: 1 };
  #last: Pagination | undefined;
  #latest: ShownDraft | undefined;
  #count = 0;
  #stop = new AbortController();

  get latest(): ShownDraft | undefined {
    return this.#latest;
  }

  /** Gives up the print that is under way, unless it is the first: till that is done there is nothing to show. */
  interrupt(): void {
    if (this.#last) this.#stop.abort(new Fault("interrupted", "the source has changed again"));
  }

  /**
   * Runs a print, which gives nothing if it is not to be shown, and calls `onPartialPrint` when there is a new draft. After an
   * interruption it fails with a `Fault`, so the browser is not blamed.
   */
  async during<T>(print: (live: Live) => Promise<T | undefined>, onPartialPrint: () => void): Promise<T | undefined> {
    this.#stop = new AbortController();
    const { signal } = this.#stop;
    let pagination: Pagination | undefined;
    const printed = await print({
      signal,
      shown: this.#last && { last: this.#last, inView: this.inView },
      onPartialPrint: async ({ replaces, pdf }) => {
        this.#latest = { version: ++this.#count, replaces, pdf: Buffer.from(pdf).toString("base64") };
        onPartialPrint();
        await nextTurn();
      },
      onPrinted: (found) => {
        pagination = found;
      },
    }).catch((error: unknown) => {
      throw signal.aborted ? signal.reason : error;
    });
    if (printed) [this.#last, this.#latest] = [pagination, undefined];
    return printed;
  }
}
