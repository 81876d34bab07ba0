import { createInterface } from "node:readline";
import { Fault, Report } from "../diagnostics/report.ts";
import { resolveSelection } from "../engine/analysis/check.ts";
import { nameKey } from "../engine/formula/names.ts";
import { withNeeds } from "../engine/ruleset/relations.ts";
import type { Rule, Selection } from "../engine/ruleset/rule.ts";
import type { ShippedLibrary } from "../load/library.ts";
import { baseOf, rulesToAdd, type Start } from "../operations/init/starter.ts";
import { inColumns } from "./columns.ts";

/** What a terminal of 24 lines has left, after the words above and below a list. */
const MOST_ROWS = 20;
const WIDEST_LINE = 80;

type Ask = <T>(question: string, read: (answer: string) => T) => Promise<T>;

interface Item {
  readonly id: string;
  readonly name: string;
}

/** The id of the item that an answer names, by its number in the list, its id or its name. */
function found(answer: string, items: readonly Item[]): string | undefined {
  if (/^\d+$/.test(answer)) return items[Number(answer) - 1]?.id;
  const isIt = (text: string): boolean => nameKey(text) === nameKey(answer);
  return (items.find(({ id }) => isIt(id)) ?? items.find(({ name }) => isIt(name)))?.id;
}

function picked(answer: string, items: readonly Item[]): string {
  const id = found(answer, items);
  if (id) return id;
  throw new Fault("bad-value", `"${answer}" is not on the list`);
}

/** Commas or spaces part the items, except within a name. */
function allPicked(answer: string, items: readonly Item[]): string[] {
  const parts = found(answer, items) ? [answer] : answer.split(",").map((part) => part.trim());
  return parts.flatMap(
    (part) =>
      found(part, items) ??
      part
        .split(/\s+/)
        .filter(Boolean)
        .map((word) => picked(word, items)),
  );
}

/** Down one column and then the next, so that the whole list and its question fit a small terminal. */
function numbered(items: readonly Item[]): string {
  const columns = Math.ceil(items.length / MOST_ROWS);
  const height = Math.ceil(items.length / columns);
  const room = Math.floor((WIDEST_LINE + 2) / columns) - 2;
  const cells = items.map(({ name }, at) => {
    const text = `${String(at + 1).padStart(2)} ${name}`;
    return text.length > room ? `${text.slice(0, room - 1)}…` : text;
  });
  const rows = Array.from({ length: height }, (_, row) => cells.filter((_, at) => at % height === row));
  return `${inColumns(rows).join("\n")}\n`;
}

function rulesThatFit(base: Selection, library: ShippedLibrary): Rule[] {
  const rules = library.ruleIds().flatMap((id) => library.rule(id) ?? []);
  return rules.filter((rule) => {
    const report = new Report();
    resolveSelection({ ...base, rules: withNeeds([rule], library) }, report);
    return !report.failed;
  });
}

async function questions(library: ShippedLibrary, ask: Ask, say: (text: string) => void): Promise<Start> {
  const games = library.gameIds().flatMap((id) => library.game(id) ?? []);
  say(`Which game do your house rules change?\n${numbered(games)}`);
  const game = await ask("Its number or name [1]: ", (answer) => picked(answer || "1", games));
  const base = baseOf({ game }, library);
  const rules = rulesThatFit(base, library);
  const from = library.campaignIds().find((id) => baseOf({ from: id }, library).game === base.game);
  say(`\nThese shipped rules fit it. You can add and drop rules later.\n${numbered(rules)}`);
  if (from) say(`Or type ${from} to start from that whole campaign.\n`);
  const start = await ask("The numbers of those that you want, with spaces between [none]: ", (answer): Start => {
    if (from && answer.toLowerCase() === from) return { from };
    const chosen = allPicked(answer, rules);
    rulesToAdd(base, chosen, library);
    return { game, rules: chosen };
  });
  return { ...start, title: await ask("\nThe booklet's title [the folder's name]: ", (answer) => answer || undefined) };
}

/** Asks for the base game, the rules and the title. A question is asked again until its answer will do. */
export async function askForStart(
  library: ShippedLibrary,
  input: NodeJS.ReadableStream,
  output: NodeJS.WritableStream,
): Promise<Start> {
  const terminal = createInterface({ input, output });
  const lines = terminal[Symbol.asyncIterator]();
  const ask: Ask = async (question, read) => {
    for (;;) {
      terminal.setPrompt(question);
      terminal.prompt();
      const line = await lines.next();
      if (line.done)
        throw new Fault("cancelled", "the questions were not all answered, so nothing was written", {
          hint: "With --game or --from, init asks nothing.",
        });
      try {
        return read(line.value.trim());
      } catch (error) {
        if (!(error instanceof Fault)) throw error;
        output.write(`That will not do: ${error.message}.\n`);
      }
    }
  };
  try {
    return await questions(library, ask, (text) => output.write(text));
  } finally {
    terminal.close();
  }
}
