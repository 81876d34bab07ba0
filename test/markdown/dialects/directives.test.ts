import { expect, test } from "vitest";
import { read } from "../../support/dialects.ts";

test.each([
  ["Lose :abbr[**HP**]{title=health} now", "p(Lose b(HP) now)"],
  ["::caption[The ford]\nAt dusk", "p(The ford) p(At dusk)"],
  ["At 10:30, note:see[1] :x and :y[a](b.md)", "p(At 10:30, note:see[1] :x and :ylink[b.md](a))"],
])("%j", (text, sketch) => {
  expect(read(text).sketch).toBe(sketch);
});

test("one that is named for the GM is a secret", () => {
  const [, secret] = read("The door :gm[is a mimic] creaks.").tree.children[0].children;
  expect(secret).toMatchObject({ data: { audience: "gm" }, children: [{ value: "is a mimic" }] });
});
