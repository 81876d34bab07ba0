import { expect, test } from "vitest";
import { read, sketch } from "../../support/dialects.ts";

function lists(node): string {
  if (node.type === "listItem" || node.type === "root") return node.children.map(lists).join(" ");
  if (node.type !== "list") return node.type === "paragraph" ? node.children.map(sketch).join("") : sketch(node);
  const { type = "1", dataMarks = "." } = node.data?.hProperties ?? {};
  return `${type}${dataMarks}${node.start ?? 1}[${node.children.map(lists).join(", ")}]`;
}

test.each([
  ["Pick:\na. Run\nb. **Hide**", "Pick: a.1[Run, b(Hide)]"],
  ["c) Run\n\nd) Hide\n\n   well", "a)3[Run, Hide well]"],
  ["(i) Run\n(ii) Hide\n(iii) Wait", "i()1[Run, Hide, Wait]"],
  ["h. Run\ni. Hide\nj. Wait", "a.8[Run, Hide, Wait]"],
  ["A.  Run\nB.  Hide", "A.1[Run, Hide]"],
  ["A. Run\nB. Hide\nC. Wait", "A.1[Run, Hide, Wait]"],
  ["1. Go\na. left\nb. right\n2. Stop", "1.1[Go a.1[left, right], Stop]"],
  ["a. Go\n   i. left\n   ii. right\nb. Stop", "a.1[Go i.1[left, right], Stop]"],
  ["a. Go\nb. Stop\n\n1. Eat\n2. Rest", "a.1[Go, Stop] 1.1[Eat, Rest]"],
  ["a. Go\nb. Stop\n\n5. Eat\n6. Rest", "a.1[Go, Stop] 1.5[Eat, Rest]"],
  ["#. Go\n#. Stop", "1.1[Go, Stop]"],
])("%j is a list", (text, expected) => {
  expect(lists(read(text).tree)).toBe(expected);
});

test.each([
  "B. Smith drew it.",
  "A. Smith wrote it.\nB. Jones drew it.",
  "c. 1200\nd. 1250",
  "You may either\n(a) run, or\n(b) hide.",
  "<pre>\na. Run\nb. Hide\n</pre>",
])("%j is not", (text) => {
  expect(lists(read(text).tree)).toBe(text);
});

test.each(["[!gm] Pick:\na. Run\nb. Hide", "> [!gm]\n> Pick:\na. Run\nb. Hide", "> [!gm]\n> a. Run\n> b. Hide"])(
  "%j stays the GM's",
  (text) => {
    expect(read(text).tree.children).toMatchObject([{ kind: "gm" }]);
  },
);
