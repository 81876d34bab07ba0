import { createServer } from "node:http";
import { expect, test } from "vitest";
import { withBrowser } from "../../../src/platform/chromium/launch.ts";
import { printHtml, withTab } from "../../../src/platform/chromium/print.ts";
import { readPdf } from "../../support/pdf.ts";

test("printing runs no script and fetches nothing", { timeout: 60_000 }, async () => {
  const requests = [];
  const server = createServer((request, response) => {
    requests.push(request.url);
    response.end();
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const origin = `http://127.0.0.1:${server.address().port}`;
  const html = `<link rel="stylesheet" href="${origin}/a.css"><p>Quiet</p><img alt="" src="${origin}/b.png">
    <script>document.querySelector("p").textContent = "Ran"</script>`;
  try {
    const { text } = await readPdf(await withBrowser((browser) => printHtml(browser, html)));
    expect([text, requests]).toEqual(["Quiet", []]);
  } finally {
    server.close();
  }
});

test("a long call goes to the page in pieces, and arrives whole", async () => {
  const texts = ["🎲a".repeat(700_000), 'é"\\'.repeat(450_000)];
  const lengths: number[] = [];
  const got = await withBrowser((browser) => {
    const pipe = browser.process().stdio[3];
    const write = pipe.write.bind(pipe);
    pipe.write = (message) => lengths.push(message.length) && write(message);
    return withTab(browser, "<p>Words", (tab) =>
      Promise.all(texts.map((text) => tab.run((sent: string) => [sent.length, [...new Set(sent)].join("")], text))),
    );
  });
  expect(got).toEqual([
    [2_100_000, "🎲a"],
    [1_350_000, 'é"\\'],
  ]);
  expect(lengths.filter((length) => length > 50_000)).toHaveLength(4);
});
