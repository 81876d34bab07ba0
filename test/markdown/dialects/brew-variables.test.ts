import { expect, test } from "vitest";
import { read } from "../../support/dialects.ts";

const V3 = "```metadata\nrenderer: V3\n```\n";

test.each([
  ["[a]: 4\n\n$[a * 2 + 1] $[(a + 1) / 2] $[2 ^ a] and $[2^3] $[-a ^ 2]", "p(9 2.5 16 and 8 -16)"],
  ["[hit dice]: 3\n\n$[max(hit dice, 2)] $[floor(hit dice / 2)] $[signed(hit dice)] $[0.1 + 0.2]", "p(3 1 +3 0.3)"],
  [
    "$[toRomansLower(49)] $[toChar(28)] $[toWords(1204)] $[toWordsCaps(21)]",
    "p(xlix AB one thousand two hundred and four Twenty-One)",
  ],
  ["$[n]\n\n[n]: one\n\n$[n]\n\\page\n[n]: two\n\n$[n]", "p(two) p(one) p(two)"],
  ["$[a]\n\n[a]: $[b + 1]\n[b]: $[c * 2]\n[c]: 3", "p(7)"],
  ["$[n]: 0\n\nRoom $[n]($[n + 1]), room $[n]($[n + 1]) (dark)", "p(Room 1, room 2 (dark))"],
  ["[song]: Row\non *home*\n\n$[song]", "p(Row\non i(home))"],
  ["[fare]: 2\nPay $[fare].", "p(Pay 2.)"],
  ["[unused]: three coins\nStill here", "p(Still here)"],
  [
    "[map]: map.png\n\n![map] [map] [see][map] [other]",
    "p(image[map.png](map) link[map.png](map) link[map.png](see) [other])",
  ],
  ["[a]: 1\n\n`$[a]` [b](b.md) c[^1]\n\n[^1]: Note", expect.stringMatching(/code\(\$\[a\]\) link\[b.md\].*Note/)],
])("%j", (text, sketch) => {
  expect(read(V3 + text)).toMatchObject({ sketch, messages: [] });
});

test.each(["absent * 2", "1 / 0", "constructor(1)", "toRomans(0)", "(1", "word + 1", "loop"])(
  "%s is a warning",
  (sum) => {
    expect(read(`${V3}$[${sum}]\n\n[word]: eel\n\n[loop]: $[loop]`)).toMatchObject({
      sketch: `p(${sum})`,
      messages: ["4 not-run"],
    });
  },
);

test("values that double are cut off", () => {
  expect(read(`${V3}[a]: ha\n${"[a]: $[a]$[a]\n".repeat(60)}\n$[a]`).sketch).toBe("p(a)");
});

test.each([
  "{{gm\n[who]: 7\n}}",
  "<!-- gm -->\n\n[who]: 7\n\n<!-- /gm -->",
  "> [!gm]\n> It is $[who](7).",
  "Hush {{gm $[who](7)}} now.",
  ":::gm\n[who]: 7\n:::",
  "## GM only\n\n[who]: 7\n\n## Open",
])("a value from %j stays the GM's", (secret) => {
  const { sketch, messages } = read(`${V3}[more]: $[who + 1]\n\nDoor $[more].\n\nOpen.\n\n${secret}`);
  expect(sketch).toMatch(/^box:gm\(p\(Door 8\.\)\) p\(Open\.\)/);
  expect(messages).toContain("6 secret-figure");
});
