/** Up to three lines that start with `%`, each of which may go on in indented ones. */
const TITLE_BLOCK = /^(?:%(?: (?![\p{Ll}!]).{0,200})?(?:\n +\S.{0,200}){0,9}(?:\n|$)){1,3}(?!%)/u;

/** Pandoc's title, authors and date at the top of a text, as YAML, with how much of the text they take. */
export function titleBlockOf(text: string): { value: string; end: number } | undefined {
  const [typed] = TITLE_BLOCK.exec(text) ?? [];
  if (!typed) return undefined;
  const [title, authors, date] = typed
    .slice(1)
    .split("\n%")
    .map((field) => field.replace(/[*`]/g, "").trim());
  // The cover has no other place for a date.
  const fields = {
    title: title?.replace(/\s+/g, " "),
    author: authors?.split(/ ?[;\n]\s*/).join(", "),
    subtitle: date?.replace(/\\today/, ""),
  };
  const lines = Object.entries(fields).flatMap(([key, value]) => (value ? `${key}: ${JSON.stringify(value)}` : []));
  return lines.length > 0 && !/audience/i.test(typed)
    ? { value: lines.join("\n"), end: typed.trimEnd().length }
    : undefined;
}
