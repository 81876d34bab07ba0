const LANGUAGES = "en de fr es it pt nl sv da nb fi pl cs sk hu ro ru uk bg el tr hr sl ca id".split(" ");
const ROMAN_MONTH = /^(?:i{1,3}|iv|vi{0,3}|ix|xi{0,2})$/;
const SHORTEST_MONTH = 3;
const LONGEST_DATE = 40;

let monthNames: string[] | undefined;

function namesOfMonths(language: string, month: "short" | "long"): string[] {
  // Some languages spell a month in one way alone and in another after a day.
  return [{ month }, { month, day: "numeric" } as const].flatMap((options) => {
    const format = new Intl.DateTimeFormat(language, options);
    return Array.from({ length: 12 }, (_, at) => format.formatToParts(new Date(2001, at, 15)))
      .flatMap((parts) => parts.filter(({ type }) => type === "month"))
      .map(({ value }) => value.toLowerCase());
  });
}

function isMonth(word: string): boolean {
  if (word.length < SHORTEST_MONTH) return false;
  // German Excel has a short form of its own for March.
  monthNames ??= [
    "mrz",
    ...LANGUAGES.flatMap((language) => [...namesOfMonths(language, "short"), ...namesOfMonths(language, "long")]),
  ];
  return monthNames.some((name) => name.startsWith(word));
}

const TIME = /(?:,?\s|t)\d\d?:\d\d(?::[\d.]+)?\s*(?:[ap]m|z)?$/;
const IN_FIGURES = /^(?:\d{4}([-./]) ?\d\d?\1 ?\d\d?|\d\d?([-./]) ?\d\d?\2 ?(?:\d{4}|\d\d))\.?$|^\d\d?\. ?\d\d?\.$/;
const WITH_SIGNS = /^(?:\d{2,4}[年년] ?)?\d\d?[月월](?: ?\d\d?[日일])?$/;
const DAY_FIRST = /^\d\d?(?:[-./ ]+| de )(\p{L}+)\.?(?:(?:[-./, ]+| de )\d{2,4})?$/u;
const MONTH_FIRST = /^(\p{L}+)[-./ ]+\d{1,4}(?:[-./, ]+\d{2,4})?\.?$/u;

/** Whether text is a date as some spreadsheet, in some language, writes one. */
export function isDate(written: string): boolean {
  if (written.length > LONGEST_DATE || !/\d/.test(written)) return false;
  const text = written.toLowerCase().replace(TIME, "");
  if (IN_FIGURES.test(text) || WITH_SIGNS.test(text)) return true;
  const word = (DAY_FIRST.exec(text) ?? MONTH_FIRST.exec(text))?.[1];
  return word !== undefined && ((text.includes(".") && ROMAN_MONTH.test(word)) || isMonth(word));
}
