/** An address as it was meant. One with a stray % is taken as it is typed. */
export function decoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/** A word at the end of a text that leads up to a page's number, with the space after it. */
export const PAGE_WORD =
  /(?<![\p{L}\\])(page|p\.|pg\.|seite|s\.|p[aá]gina|pág\.|strona|страница|с\.|σελίδα|σ\.)[\s~]?$/iu;

/** The words of a link that is to give the number of what it leads to. As in LaTeX, they stay if it leads nowhere. */
export const NO_NUMBER = "??";

export const labelId = (label: string): string => label.trim().replace(/[^\p{L}\p{N}]+/gu, "-");

export const referenceTo = (label: string): string => `[${NO_NUMBER}](#${labelId(label)})`;
