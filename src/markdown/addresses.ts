/** An address as it was meant. One with a stray % is taken as it is typed. */
export function decoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}
