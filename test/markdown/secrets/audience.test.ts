import { expect, test } from "vitest";
import { audienceOf } from "../../../src/markdown/secrets/audience.ts";
import { NEARLY_STATED, STATED } from "./samples.ts";

const of = (opening) => audienceOf({ path: "a.md", text: `${opening}\n\nWords.\n` });

test.each([...STATED, "---\nbase: &gm { audience: gm }\n<<: *gm\n---"])("%j is the GM's", (opening) => {
  expect(of(opening)).toEqual({ audience: "gm" });
});

test.each(NEARLY_STATED)("%j is kept from the players, with both ways to write it", (opening) => {
  const { audience, doubt } = of(opening);
  expect([audience, doubt?.severity]).toEqual(["gm", "warning"]);
  expect(doubt.message).toContain("kept from the players");
  expect(doubt.hint).toMatch(/"audience: gm".*"audience: players"/);
});

test("the warning is at the line of the slip", () => {
  expect(of("---\ntitle: A\naudence: gm\n---").doubt.place.line).toBe(3);
  expect(of("# A\n\n---\naudience: gm\n---").doubt.place.line).toBe(4);
});

test.each([
  "---\naudience: [gm, players]\n---",
  "---\naudience: beginners\n---",
  "---\ngm: Alice\n---",
  "---\nsecret: false\n---",
  "---\ntags: [gm, advice]\n---",
  "---\n# audience: gm\ntitle: A\n---",
  "---\ntitle: Part 1: The GM's screen\n---",
  "---\nnotes: { text: Hush, audience: gm }\n---",
  "---\ninputs:\n  doom:\n    audience: gm\n---",
  "```yaml\naudience: gm\n```",
  "Write `audience: gm` at the top.",
  "Audience: the GM reads this aloud to the table.",
  "---\nsecret: yes\naudience: players\n---",
])("%j is not the GM's", (opening) => {
  expect(of(opening).audience).not.toBe("gm");
});
