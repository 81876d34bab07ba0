import { expect, test } from "vitest";
import { agrees } from "../../../src/engine/analysis/agree.ts";
import { Fraction } from "../../../src/engine/dice/fraction.ts";
import { diceOf } from "../../support/formula.ts";
import { campaignOf, expectMarked, fence, messagesOf, rule, SMALL_GAME } from "../../support/rules.ts";

const FAULTS = {
  "unknown names and keys": {
    "names.md": `---
sumary: A slip.
^ unknown-key: unknown key "sumary"; did you mean "summary"?
define:
  reach: 1 + levle
             ^ unknown-name: unknown name "levle"; did you mean "level"?
  further: reach * 2
  quoted: 'if(yes, 1,   strr)'
                        ^ unknown-name: unknown name "strr"; did you mean "str"?
  folded: >
    1 +
    gaurd
    ^ unknown-name: unknown name "gaurd"; did you mean "guard"?
add:
  atack: 1
  ^ unknown-name: unknown name "atack"; did you mean "attack"?
---
You reach \`{further}\` feet, or \`{ lcuk }\`.
                                  ^ unknown-name: unknown name "lcuk"; did you mean "luck"?

\`\`\`example
expect: { further: 4 }
\`\`\``,
  },
  cycles: {
    "cycle.md": `---
define:
  hen: egg + 1
       ^ cycle: …hen…egg…
  egg: hen + 1
  farm: hen
---
There are \`{farm}\`.`,
  },
  "type errors": {
    "types.md": `---
define:
  muddle: 1 + "two"
              ^ wrong-type: this is text; expected a number
  test: if(level, 1, 0)
           ^ wrong-type: "level" is a number; expected yes or no
---
It is \`{muddle + test}\`.`,
  },
  "conflicting rules": {
    "soft.md": rule("define: { pace: 1 }\none_of: initiative"),
    "fast.md": rule("replace: { pace: 2 }"),
    "slow.md": `---
replace:
  pace: 3
  ^ rule-conflict: the rule "slow" and the rule "fast" (fast.md:2) both replace "pace"
---`,
  },
  "missing rules": {
    "needy.md": `---
needs: [absent]
        ^ missing-rule: the rule "needy" needs the rule "absent", which is missing from this campaign
---`,
  },
  "gaps and overlaps": {
    "bands.md": `<!-- table: reactions -->
| Roll | Mood |
| --- | --- |
| 2–5 | Hostile |
| 8–9 | Wary |
  ^ table-gap: the table "reactions" has a gap: no row for 6 to 7, between "2–5" (line 4) and "8–9"
| 9+ | Friendly |
  ^ table-overlap: the table "reactions" has an overlap: 9 is in both "8–9" (line 5) and "9+"`,
  },
  "a header without its corner cell": {
    "corner.md": `<!-- table: breakage -->
| Wood | Iron |
^ table-…: …corner…
| --- | --- |
| Club | 1 | 2 |
| Axe | 3 | 4 |

An axe does \`{breakage["axe"].iron}\`.`,
  },
  "a typed table that the engine disputes": {
    "typed.md": `${fence("table", 'id: attacks\nrows: level = 1..4\ncolumns:\n  fighter: given(attack, class = "fighter")\n  elf: given(attack, class = "elf")')}
<!-- check: attacks -->
| Level | Elf | Fighter |
| --- | --- | --- |
| 3rd | +3 | 7 |
             ^ table-mismatch: row "3", column "Fighter" of "attacks" is typed as 7, but the engine gives 6
| 1–2 | 1 | |
        ^ table-mismatch: row "2", column "Elf" of "attacks" is typed as 1, but the engine gives 2
            ^ table-mismatch: row "1", column "Fighter" of "attacks" is typed as empty, but the engine gives 2
| 9 | 9 | 18 |
  ^ unknown-row: the table "attacks" has no row "9"`,
  },
  "a wrong example": {
    "example.md": `> [!why]
> \`\`\`example
> given: { class: fighter, level: 3 }
> expect: { attack: 5, best_die: 10 }
                    ^ example-mismatch: the example expects attack to be 5, but the engine gives 6
> \`\`\`

\`\`\`example
dice: [3, 4, 5]
      ^ dice-script: 1 die is never rolled: 5
expect: { 2d6 + 1: 8 }
\`\`\``,
  },
};

test("the game that the faults are laid over is sound", () => expectMarked({ "game.md": SMALL_GAME }));

test.each(Object.keys(FAULTS))("reports %s", (kind) => expectMarked({ "game.md": SMALL_GAME, ...FAULTS[kind] }));

test("reports them all in one run, and nothing besides", () => {
  expectMarked(Object.assign({ "game.md": SMALL_GAME }, ...Object.values(FAULTS)));
});

test.each(["one_of: initiative", "conflicts: [a]"])("rules that say %s cannot both be on", (line) => {
  const campaign = campaignOf({ "a.md": rule("one_of: Initiative"), "b.md": rule(line) });
  expect(messagesOf(campaign)).toEqual([expect.stringMatching(/^campaign.yaml:3:17 rule-conflict: .*b\.md.*a\.md/)]);
});

test("front matter that cannot be read is not followed by a message for every name in it", () => {
  expectMarked({
    "a.md": `---
parameters:
  bonus: 1
  other:2
  ^ yaml-syntax: …
---
You gain \`{bonus}\`.`,
    "b.md": rule("define: { more: bonus + 1 }"),
  });
});

test("a table that cannot be read is not unknown as well", () => {
  expectMarked({
    "a.md": `---
tables:
  loot: absent.csv
        ^ missing-file: …
define:
  x: loot[1] + moods[1]
---
<!-- table: moods -->
^ marker-without-table: …
Text.`,
  });
});

test("an example is checked with parameters at their defaults", () => {
  const files = { "a.md": rule("parameters: { bonus: 1 }", fence("example", "expect: { bonus + 1: 2 }")) };
  expectMarked(files, "parameters: { bonus: 5 }");
});

test.each([
  ["+2", 2, "−2"],
  ["1,500", 1500, "150"],
  ["–", 0, "1"],
  ["5.81", new Fraction(93n, 16n), "5.82"],
  ["35%", new Fraction(7n, 20n), "36%"],
  ["14/40", new Fraction(7n, 20n), "7/21"],
  ["d8 + 1", diceOf("1d8+1"), "d8 - 1"],
  ["+6/+1", [6, 1], "+1/+6"],
  ["✓", true, "no"],
  ["long sword", "Sword, long", "sword"],
  ["1 + 1", "1+1", "1-1"],
])("%s agrees with its value", (typed, value, wrong) => {
  expect([agrees(typed, value), agrees(wrong, value)]).toEqual([true, false]);
});

test("a live value without its backticks gets a warning, and other braces none", () => {
  expectMarked({
    "a.md": `Not {{wide_box}} or {this},
but {sturdy_bonus} more.
    ^ warning bare-braces: {sturdy_bonus} is printed as it is typed`,
  });
});
