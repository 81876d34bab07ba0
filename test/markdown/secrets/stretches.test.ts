import { expect, test } from "vitest";
import { read } from "../../support/dialects.ts";

const publicText = (node) =>
  node.data?.audience === "gm" || node.kind === "gm"
    ? ""
    : (node.value ?? node.children?.map(publicText).join("") ?? "");

test.each([
  "<table>\n<tr><td>Open\n<div class='gm'>Mimic</div>\n</td></tr></table>\n\nAfter",
  "<ul><li>Open\n<section class='gm'>\nMimic\n</section></li></ul>\n\nAfter",
  "Open\n\n{{< gm >}}\nMimic\n\nMimic\n{{< /gm >}}\n\nAfter",
  'Open {{% notice title="GM only" %}}Mimic{{% /notice %}} After',
  "[[Open]] (gm:: Mimic) [gm-note:: Mimic] After",
  "Open <gm only>Mimic</gm> After",
  'Open <gm title="Trap">Mimic</gm> After',
])("%j keeps its secret, and no more", (text) => {
  const printed = publicText(read(text).tree);
  expect(printed).toMatch(/Open.*After/s);
  expect(printed).not.toContain("Mimic");
});

test("a secret that nothing ends is a warning", () => {
  const { tree, messages } = read("Open\n\nWhisper a <secret> word.\n\nAfter");
  expect([publicText(tree), messages]).toEqual(["OpenWhisper a ", ["3 maybe-secret"]]);
});
