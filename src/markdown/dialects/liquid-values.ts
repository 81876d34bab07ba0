/** Null is Liquid's nil, and undefined is a value that cannot be known without running the site. */
export type Value = string | boolean | null | undefined;
export type Variables = (name: string) => Value;

/** In characters. */
const LONGEST_VALUE = 100_000;
const MOST_FILTERS = 20;
const TERM = `"[^"]*"|'[^']*'|[^\\s"'|,:=!<>]+`;
const PIECES = new RegExp(`${TERM}|[=!<>]=?|\\|`, "g");

const FILTERS: ReadonlyMap<string, (text: string, first: string, second: string) => string> = new Map(
  Object.entries({
    upcase: (text: string) => text.toUpperCase(),
    downcase: (text: string) => text.toLowerCase(),
    capitalize: (text: string) => text.charAt(0).toUpperCase() + text.slice(1).toLowerCase(),
    strip: (text: string) => text.trim(),
    strip_newlines: (text: string) => text.replaceAll("\n", " "),
    newline_to_br: (text: string) => text.replaceAll("\n", "<br>"),
    append: (text: string, end: string) => text + end,
    prepend: (text: string, start: string) => start + text,
    remove: (text: string, part: string) => text.replaceAll(part, ""),
    replace: (text: string, part: string, other: string) => text.split(part).join(other.slice(0, 200)),
  }),
);
/** These fit a value for a web page, and the booklet needs none of it. */
const FOR_THE_WEB = /^(?:markdownify|smartify|(?:relative|absolute)_url|\w*escape\w*|[lr]strip|strip_html|slugify)$/;

export const textOfValue = (value: Value): string => String(value ?? "");

export function valueOfTerm(term: string, variables: Variables): Value {
  if (/^["'“]/.test(term)) return term.slice(1, -1).replace(/\\(["'])/g, "$1");
  if (/^-?\d[\w.+-]*$/.test(term)) return term;
  if (/^(?:true|false)$/.test(term)) return term === "true";
  if (/^(?:nil|null)$/.test(term)) return null;
  return /^(?:blank|empty)$/.test(term) ? "" : variables(term.replace(/\[["']([\w-]+)["']\]/g, ".$1"));
}

/** A value with its filters, as in `include.by | default: "Anon"`. `skipped` are the filters that are not known. */
export function evaluate(expression: string, variables: Variables): { value: Value; skipped: string[] } {
  const stages: string[][] = [[]];
  for (const piece of expression.match(PIECES) ?? [])
    if (piece === "|") stages.push([]);
    else stages.at(-1)?.push(piece);
  const [[subject, another] = [], ...filters] = stages;
  let value = subject && !another && filters.length <= MOST_FILTERS ? valueOfTerm(subject, variables) : undefined;
  const skipped: string[] = [];
  for (const [name = "", ...terms] of filters) {
    if (value === undefined) break;
    const given = terms.map((term) => valueOfTerm(term, variables));
    const filter = FILTERS.get(name);
    if (name === "default") value ||= given[0];
    else if (filter && !given.includes(undefined))
      value = filter(textOfValue(value), textOfValue(given[0]), textOfValue(given[1]));
    else if (!FOR_THE_WEB.test(name)) skipped.push(name);
    if (textOfValue(value).length > LONGEST_VALUE) value = undefined;
  }
  return { value, skipped };
}

function comparison([left = "", sign, right = "", more]: readonly string[], variables: Variables): boolean | undefined {
  const [a, b] = [valueOfTerm(left, variables), sign ? valueOfTerm(right, variables) : null];
  if (a === undefined || b === undefined || more) return undefined;
  if (!sign) return a !== null && a !== false;
  const isSame = right === "blank" ? !a : a === b;
  if (sign === "==" || sign === "!=") return isSame === (sign === "==");
  if (sign === "contains") return a !== null && textOfValue(a).includes(textOfValue(b));
  const gap = Number(a ?? Number.NaN) - Number(b ?? Number.NaN);
  return /^[<>]=?$/.test(sign) ? (gap === 0 ? sign.endsWith("=") : sign[0] === "<" ? gap < 0 : gap > 0) : undefined;
}

/** Whether a condition holds, if that can be known. Liquid works `and` and `or` out from the right. */
export function holds(condition: string, variables: Variables): boolean | undefined {
  const clauses: { terms: string[]; joint?: string }[] = [{ terms: [] }];
  for (const piece of condition.match(PIECES) ?? [])
    if (piece === "and" || piece === "or") clauses.push({ terms: [], joint: piece });
    else clauses.at(-1)?.terms.push(piece);
  const results = clauses.map(({ terms }) => comparison(terms, variables));
  if (results.includes(undefined)) return undefined;
  return results.reduceRight((rest, result, at) => (clauses[at + 1]?.joint === "or" ? result || rest : result && rest));
}
