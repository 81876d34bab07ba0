import type { Browser } from "puppeteer-core";
import { Fault } from "../diagnostics/report.ts";
import { withBrowser } from "../platform/chromium/launch.ts";

/** One turn of `withBrowser`, held open. */
interface BrowserRun {
  readonly started: Promise<Browser>;
  /** Settles once the browser has gone, with the reason if it died or never started. */
  readonly ended: Promise<unknown>;
  end(error?: unknown): void;
}

function startRun(): BrowserRun {
  let end: BrowserRun["end"] = () => {};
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
export class PersistentBrowser {
  #run: BrowserRun | undefined;
  #isClosed = false;

  /** Starts it now, so that the first piece of work need not wait. */
  start(): void {
    this.#current();
  }

  #current(): BrowserRun {
    if (this.#isClosed) throw new Fault("preview-stopped", "the preview has stopped");
    if (this.#run) return this.#run;
    const fresh = startRun();
    void fresh.ended.then(() => {
      this.#run = undefined;
    });
    this.#run = fresh;
    return fresh;
  }

  async #attempt<T>(work: (browser: Browser) => Promise<T>): Promise<T> {
    const { started, ended, end } = this.#current();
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
    this.#run?.end();
    await this.#run?.ended;
  }
}
