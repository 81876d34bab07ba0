import { createServer } from "node:http";
import { expect, test } from "vitest";
import { withBrowser } from "../../src/browser/launch.ts";
import { printHtml } from "../../src/browser/print.ts";
import { readPdf } from "../support/pdf.ts";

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
