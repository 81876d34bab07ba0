import { Fault } from "../diagnostics/report.ts";
import { parseFormula } from "../engine/formula/parse.ts";
import { literal } from "../engine/formula/syntax.ts";
import { AT_FAULT } from "../engine/formula/value.ts";
import { readAmount } from "../engine/ruleset/literals.ts";
import type { Assignment, Expression, Wording, Written } from "../engine/ruleset/written.ts";
import type { Located, Yaml } from "./yaml.ts";

export function expressionFrom({ text, place, locate }: Located): Expression {
  try {
    return { text, place, formula: parseFormula(text, locate) };
  } catch (error) {
    if (!(error instanceof Fault)) throw error;
    // `1,500 gp` and `5%` are no formulas, but there is no doubt what they mean.
    const amount = readAmount(text);
    return amount ? { text, place, formula: literal(amount.value, place) } : { text, place, fault: error.diagnostic };
  }
}

/** A stretch of located text, without the spaces round it. */
export function slice({ text, locate }: Located, start: number, end = text.length): Located {
  const part = text.slice(start, end);
  const from = start + part.length - part.trimStart().length;
  return {
    text: part.trim(),
    place: locate(from, part.trim().length),
    locate: (offset, length) => locate(from + offset, length),
  };
}

export function fixedText(yaml: Yaml): Expression {
  const text = yaml.text() ?? "";
  return { text: `"${text}"`, place: yaml.place, formula: literal(text, yaml.place) };
}

/** A formula, a list of plain words, or `{ text: … }`. */
export function readExpression(yaml: Yaml): Expression {
  const { place } = yaml;
  if (yaml.isMap) return fixedText(yaml.fields(["text"]).text);
  if (yaml.isList) {
    const words = yaml.words().map(({ text }) => text);
    const numbers = words.map((word) => readAmount(word)?.value);
    const items = numbers.includes(undefined) ? words : (numbers as number[]);
    return { text: `[${words.join(", ")}]`, place, formula: literal(items, place) };
  }
  const located = yaml.required(`${yaml.key.text}: level + 1`).located();
  return located ? expressionFrom(located) : { text: "", place, formula: literal(AT_FAULT, place) };
}

export function optionalExpression(yaml: Yaml): Expression | undefined {
  return yaml.isAbsent ? undefined : readExpression(yaml);
}

/** Text in which `{formula}` is a live value, with or without backticks round it. */
export function readWording(yaml: Yaml): Wording | undefined {
  const located = yaml.located();
  if (!located) return undefined;
  const parts: (string | Expression)[] = [];
  let done = 0;
  for (const match of located.text.matchAll(/(`?)\{([^{}]+)\}\1/g)) {
    const start = match.index + (match[1]?.length ?? 0) + 1;
    parts.push(
      located.text.slice(done, match.index),
      expressionFrom(slice(located, start, start + (match[2]?.length ?? 0))),
    );
    done = match.index + match[0].length;
  }
  return [...parts, located.text.slice(done)].filter((part) => part !== "");
}

/** A value to be read once its type is known. The items of a list are joined as in a table's cell. */
export function readWritten(yaml: Yaml): Written | undefined {
  return yaml.isList
    ? {
        text: `${yaml
          .words()
          .map(({ text }) => text)
          .join("; ")};`,
        place: yaml.place,
      }
    : yaml.located();
}

export function readAssignments(yaml: Yaml): Assignment[] {
  return yaml.entries().flatMap((entry) => {
    const value = readWritten(entry.required(`${entry.key.text}: 2`));
    return value ? [{ name: entry.key, value }] : [];
  });
}
