import { join } from "node:path";
import { expect, test } from "vitest";
import { evaluate, folderOf } from "../support/campaign.ts";
import { messagesOf, rule } from "../support/rules.ts";

const BASE = {
  "base/campaign.yaml": "format: 1\ntitle: Base\nrules: [./a.md, ./b.md]\nparameters: { p: 2, q: 20 }",
  "base/a.md": rule("parameters: { p: 1, q: 10 }\ndefine: { x: p + q }"),
  "base/b.md": rule("add: { x: 100 }"),
  "own/a.md": rule("parameters: { p: 1, q: 10 }\ndefine: { x: p + q + 5000 }"),
  "own/rules/c.md": rule("add: { x: 1000 }"),
};
const own = (settings) => join(folderOf({ ...BASE, "own/campaign.yaml": `format: 1\ntitle: Own\n${settings}` }), "own");

test.each([
  ["extends: ../base", "122"],
  ["extends: ../base/campaign.yaml\nparameters: { p: 3 }", "123"],
  ["extends: ../base\nwithout: [b]", "22"],
  ["extends: ../base\nwithout: [a]\nrules: [./a.md]", "5122"],
  ["extends: ../base\nrules: [.\\rules\\c.md]", "1122"],
])("%j", (settings, value) => expect(evaluate(own(settings), "x")).toBe(value));

test.each([
  ["extends: .", /^campaign.yaml:3:10 .*cycle/],
  ["extends: vitalty", /^campaign.yaml:3:10 .*did you mean "vitality"/],
  ["game: d20-sdr", /^campaign.yaml:3:7 .*did you mean "d20-srd"/],
  ["rulse: []", /^campaign.yaml:3:1 .*did you mean "rules"/],
  ["rules: [./rules/cc.md]", /^campaign.yaml:3:9 missing-file: .*did you mean "c.md"/],
  ["extends: ../base\nwithout: [bb]", /^campaign.yaml:4:11 .*did you mean "b"/],
  ["extends: ../base\nparameters: { pp: 3 }", /^campaign.yaml:4:15 .*did you mean "p"/],
  ["extends: ../base\nparameters: { x: 3 }", /^campaign.yaml:4:15 .*not a parameter/],
])("%j is refused", (settings, message) => {
  expect(messagesOf(own(settings))).toEqual([expect.stringMatching(message)]);
});

test("a rule that is listed again counts once", () => {
  const campaign = folderOf({ ...BASE, "campaign.yaml": "format: 1\nextends: ./base\nrules: [./base/b.md]" });
  expect(evaluate(campaign, "x")).toBe("122");
});
