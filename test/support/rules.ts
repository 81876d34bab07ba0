import { basename } from "node:path";
import { expect } from "vitest";
import { Report } from "../../src/diagnostics/report.ts";
import { openProject } from "../../src/load/open.ts";
import { folderOf } from "./campaign.ts";

/** A rule file's text. */
export const rule = (frontMatter, body = "") => `---\n${frontMatter.trim()}\n---\n${body}`;

export const fence = (kind, text) => `\n\`\`\`${kind}\n${text.trim()}\n\`\`\`\n`;

/** The folder of a campaign with no base game, whose rules are the Markdown files given, in their order. */
export function campaignOf(files, settings = "") {
  const rules = Object.keys(files).filter((name) => name.endsWith(".md"));
  const campaign = `format: 1\ntitle: Test\nrules: [${rules.map((name) => `./${name}`).join(", ")}]\n${settings}`;
  return folderOf({ "campaign.yaml": campaign, ...files });
}

/** What a check says, a line each, with files by their names alone. */
export function messagesOf(source) {
  const report = new Report();
  openProject(source, report);
  return report.diagnostics.map(({ place, severity, code, message }) => {
    const where = place ? `${basename(place.file.path)}:${place.line}:${place.column} ` : "";
    return `${where}${severity === "warning" ? "warning " : ""}${code}: ${message.replaceAll(`${source}/`, "")}`;
  });
}

/**
 * Checks a campaign whose files say what is wrong with them. A line such as `   ^ code: message` is no part of the
 * file: it points at the line above, where just that message is expected. A `…` in it stands for any text.
 */
export function expectMarked(marked, settings = "") {
  const expected = [];
  const files = Object.entries(marked).map(([name, text]) => {
    const lines = [];
    for (const line of text.split("\n")) {
      const [, indent, message] = /^( *)\^ (.*)$/.exec(line) ?? [];
      if (message) expected.push(`${name}:${lines.length}:${indent.length + 1} ${message}`);
      else lines.push(line);
    }
    return [name, lines.join("\n")];
  });
  const pattern = (text) => new RegExp(`^${text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&").replaceAll("…", ".*")}$`);
  const found = messagesOf(campaignOf(Object.fromEntries(files), settings));
  const matched = found.map((message) => expected.find((text) => pattern(text).test(message)) ?? message);
  expect(matched.sort()).toEqual(expected.sort());
}

/** A small game: classes, armour, and values that several classes share in. */
export const SMALL_GAME = rule(
  `
inputs:
  level: { assume: 1, min: 1 }
  str: { assume: 10, min: 3, max: 18 }
  luck: { label: Luck }
  curse: { audience: gm, default: 2 }
parameters:
  base_guard: { default: 10, min: 0 }
choices:
  class: { table: classes }
  armour: { table: armours, optional: yes }
options:
  class:
    Elf:
      add: { languages: [Elvish] }
    Wood elf:
      like: elf
      also: [copper elf]
      requires: str >= 9
      add: { languages: [Sylvan] }
      notes: [Hides well.]
    Fighter:
      replace: { guard: guard * 2 }
define:
  str_mod: modifiers[str]
  guard: base_guard + otherwise(armour.bonus, 0)
  languages: [Common]
  attack: { formula: class_level * class.rate, combine: sum }
  best_die: { formula: class.hit_die, combine: max }
  doom: curse + level
notes:
  - { text: 'Doomed in {doom} days.' }
  - { text: 'Strong at {str}.', when: str > 15 }
  - { text: 'Lucky at {luck}.' }
`,
  `
<!-- table: classes -->
| Class | Rate | Hit die |
| --- | --- | --- |
| Fighter | 2 | 10 |
| Magic-user | 0 | 4 |
| Elf | 1 | 6 |

<!-- table: armours -->
| Armour | Bonus | Cost (gp) |
| --- | --- | --- |
| Mail, chain | 5 | 1,500 |
| Robe | – | 1 |

<!-- table: modifiers -->
| Score | Modifier |
| --- | --- |
| 8 or less | −1 |
| 9–12 | 0 |
| 13+ | +1 |

<!-- table: slots -->
| Level | 1st | 2nd |
| --- | --- | --- |
| 1 | 1 | |
| 2 | 2 | 1 |
`,
);
