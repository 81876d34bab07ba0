import { expect, test } from "vitest";
import { Report } from "../../../src/diagnostics/report.ts";
import { isUnchangedJson } from "../../../src/engine/character/checksum.ts";
import { characterJson, jsonText } from "../../../src/engine/character/json.ts";
import { readCharacterJson } from "../../../src/rule-files/character-json.ts";
import { rulesetOf } from "../../support/campaign.ts";

const entries = new Map(Object.entries({ name: 'Ada "Ż" \\', class: "Fighter", level: "1", hp: "5", 7: "seven" }));
const json = characterJson(rulesetOf("classic"), { entries, rolls: [] }, { name: "classic", fingerprint: undefined });
const text = jsonText(json);
const reversed = (_key: string, value: unknown): unknown =>
  value?.constructor === Object ? Object.fromEntries(Object.entries(value).reverse()) : value;

test.each([
  ["one character", text],
  ["an array", jsonText([json, json])],
  ["the library's object", JSON.stringify(json)],
  ["keys in another order", JSON.stringify(json, reversed, 8)],
  ["Windows line ends and a byte order mark", `\uFEFF${text.replaceAll("\n", "\r\n")}`],
])("unchanged: %s", (_, written) => expect(isUnchangedJson(written)).toBe(true));

test.each([
  ["an edited value", text.replace('"hp": 5', '"hp": 6')],
  ["a name given twice", text.replace('"hp": 5', '"hp": 6, "hp": 5')],
  ["a comment", `// mine\n${text}`],
  ["one edited among several", JSON.stringify([json, { ...json, seed: "x" }])],
  ["no checksum", JSON.stringify({ ...json, checksum: undefined })],
  ...["", "[]", "{}", "null", "[null]", `[[${text}]]`].map((other) => ["other JSON", other]),
])("changed: %s", (_, written) => expect(isUnchangedJson(written as string)).toBe(false));

test("reading ignores the checksum", () => {
  const report = new Report();
  const read = readCharacterJson({ path: "a.json", text: text.replace('"hp": 5', '"hp": 6') }, report);
  expect([read?.characters[0]?.json.values.hp, report.diagnostics]).toEqual([6, []]);
});
