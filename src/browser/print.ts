import type { Browser, Page } from "puppeteer-core";

export interface PrintOptions {
  /** Keep the document's structure for screen readers. On unless turned off. */
  readonly tagged?: boolean;
}

/** A document laid out in the browser, which can be measured, changed and printed more than once. */
export interface Proof {
  /** Runs one of our own functions in the page. It may use nothing from outside itself but its argument. */
  run<Input, Output>(work: (input: Input) => Output, input: Input): Promise<Awaited<Output>>;
  /** The page size and margins come from the document's `@page` rules. */
  print(options?: PrintOptions): Promise<Uint8Array>;
}

function proofOf(page: Page): Proof {
  return {
    run<Input, Output>(work: (input: Input) => Output, input: Input): Promise<Awaited<Output>> {
      // esbuild wraps inner functions in calls to its `__name` helper, which the page does not have.
      const call = `((__name) => (${work})(${JSON.stringify(input)}))((inner) => inner)`;
      return page.evaluate(call) as Promise<Awaited<Output>>;
    },
    print: ({ tagged = true } = {}) =>
      page.pdf({ preferCSSPageSize: true, printBackground: true, tagged, waitForFonts: false, timeout: 0 }),
  };
}

/** Chromium does not wait for a font that only the page margins use. */
async function loadFonts(): Promise<void> {
  await Promise.all([...document.fonts].map((face) => face.load()));
}

async function seal(page: Page): Promise<void> {
  await page.setJavaScriptEnabled(false);
  await page.setRequestInterception(true);
  page.on("request", (request) => {
    // This fails only when the page has already closed, and then nothing is fetched either.
    if (!request.url().startsWith("data:")) request.abort().catch(() => undefined);
  });
}

/** Opens self-contained HTML, in which no script runs and from which nothing is fetched. */
export async function withProof<T>(browser: Browser, html: string, work: (proof: Proof) => Promise<T>): Promise<T> {
  const page = await browser.newPage();
  try {
    await seal(page);
    await page.emulateMediaType("print");
    await page.setContent(html, { waitUntil: "load", timeout: 0 });
    const proof = proofOf(page);
    await proof.run(loadFonts, undefined);
    return await work(proof);
  } finally {
    // If the browser has died, the error that matters is the one already on its way.
    await page.close().catch(() => undefined);
  }
}

/** Prints self-contained HTML. The bytes are Chromium's own, and carry the time of printing. */
export function printHtml(browser: Browser, html: string, options?: PrintOptions): Promise<Uint8Array> {
  return withProof(browser, html, (proof) => proof.print(options));
}
