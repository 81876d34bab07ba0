import { byResult, type Chances, chancesOf } from "../engine/analysis/odds/ask.ts";
import { depthNote } from "../engine/dice/cut-off.ts";
import { percent, show } from "../engine/formula/show.ts";
import { ON_THE_COMMAND_LINE, readQuestion } from "../operations/question.ts";
import { inColumns } from "./columns.ts";
import type { Session } from "./session.ts";

const LONGEST_BAR = 40;
const LONGEST_FRACTION = 30;

function histogram({ outcomes, mean, kind }: Chances): string[] {
  const likeliest = outcomes.reduce((most, { chance }) => Math.max(most, chance.toNumber()), 0);
  const fits = outcomes.every(({ chance }) => `${chance}`.length <= LONGEST_FRACTION);
  const rows = outcomes.map(({ value, chance }) => [
    show(value),
    ...(fits ? [`${chance}`] : []),
    percent(chance, 1),
    "█".repeat(Math.round((chance.toNumber() / likeliest) * LONGEST_BAR)),
  ]);
  const lines = inColumns(rows, (column) => (column === 0 ? kind === "number" : column < (fits ? 3 : 2)));
  if (kind !== "number" || !mean) return lines;
  return [...lines, `mean ${mean}${mean.bottom === 1n ? "" : ` (${mean.toFixed(2)})`}`];
}

function notes({ depth, mean, meanDepth }: Chances): string[] {
  if (depth === undefined) return [];
  return [depthNote(depth) + (mean && meanDepth === undefined ? " The mean counts every further roll." : "")];
}

/** Written out here, since an object would put its whole-number keys before negative ones. */
function json(chances: Chances): string {
  const outcomes = [...byResult(chances)].map(([result, chance]) => `${JSON.stringify(result)}: "${chance}"`);
  const depth = chances.depth === undefined ? "" : `, "depth": ${chances.depth}`;
  return `{"mean": ${chances.mean ? `"${chances.mean}"` : "null"}, "outcomes": {${outcomes.join(", ")}}${depth}}`;
}

export async function oddsCommand(
  source: string,
  text: string,
  options: { set?: string[]; json?: boolean },
  { report, print }: Session,
): Promise<void> {
  const question = await readQuestion(source, text, options.set, report);
  if (!question) return;
  const chances = chancesOf(question.scope, question.formula, text, ON_THE_COMMAND_LINE);
  const lines = options.json ? [json(chances)] : [...histogram(chances), ...notes(chances)];
  for (const line of lines) print(line);
}
