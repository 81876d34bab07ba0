import { expect, test } from "vitest";
import { withBrowser } from "../../../src/platform/chromium/launch.ts";
import { withTab } from "../../../src/platform/chromium/print.ts";
import { finishPdf, loadPdf } from "../../../src/platform/pdf/finish.ts";

const TABLE = "<table><tr><th>Die<th>Result<tr><th>1<td>Rain</table>";

test("a page gives the same bytes whatever was printed in its tab before", async () => {
  const prints = await withBrowser((browser) =>
    withTab(browser, TABLE, async (tab) => {
      const first = await tab.print();
      await tab.run((html) => void Object.assign(document.body, { innerHTML: html }), TABLE);
      return [first, await tab.print()];
    }),
  );
  const idsIn = (bytes) =>
    Buffer.from(bytes)
      .toString("latin1")
      .match(/node\d{8}/g);
  expect(idsIn(prints[0])).not.toEqual(idsIn(prints[1]));
  const [a, b] = await Promise.all(
    prints.map(async (bytes) => finishPdf(await loadPdf(bytes), { title: "T", language: "en" })),
  );
  expect(Buffer.from(a).equals(b)).toBe(true);
});
