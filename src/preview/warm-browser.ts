import type { Browser } from "puppeteer-core";
import { Fault } from "../diagnostics/report.ts";
import { withBrowser } from "../platform/chromium/launch.ts";

/** One turn of `withBrowser`, held open. */
interface Lease {
  readonly started: Promise<Browser>;
  /** Settles once the browser has gone, with the reason if it died or never started. */
  readonly ended: Promise<unknown>;
  end(error?: unknown): void;
}

function lease(): Lease {
  let end: Lease["end"] = () => {};
  const held = new Promise<unknown>((resolve) => {
    end = resolve;
  });
  let onStart: (browser: Browser) => void = () => {};
  const started = new Promise<Browser>((resolve) => {
    onStart = resolve;
  });
  const ended = withBrowser(async (browser) => {
    onStart(browser);
    const error = await held;
    if (error) throw error;
  }).catch((error: unknown) => error);
  return { started, ended, end };
}

/** A browser that stays open between pieces of work, and is replaced if it dies. */
export class WarmBrowser {
  #lease: Lease | undefined;
  #isClosed = false;

  /** Starts it now, so that the first piece of work need not wait. */
  warm(): void {
    this.#held();
  }

  #held(): Lease {
    if (this.#isClosed) throw new Fault("preview-stopped", "the preview has stopped");
    if (this.#lease) return this.#lease;
    const fresh = lease();
    void fresh.ended.then(() => {
      this.#lease = undefined;
    });
    this.#lease = fresh;
    return fresh;
  }

  async #attempt<T>(work: (browser: Browser) => Promise<T>): Promise<T> {
    const { started, ended, end } = this.#held();
    const gone = ended.then((why): never => {
      throw why ?? new Fault("preview-stopped", "the preview has stopped");
    });
    try {
      return await Promise.race([gone, started.then(work)]);
    } catch (error) {
      if (error instanceof Fault) throw error;
      // The browser is in doubt, and `withBrowser` knows which errors mean that it died.
      end(error);
      return gone;
    }
  }

  /** If the browser dies under the work, it is done once more with another. */
  async use<T>(work: (browser: Browser) => Promise<T>): Promise<T> {
    try {
      return await this.#attempt(work);
    } catch (error) {
      if (error instanceof Fault && error.diagnostic.code === "browser-stopped") return this.#attempt(work);
      throw error;
    }
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    this.#lease?.end();
    await this.#lease?.ended;
  }
}
