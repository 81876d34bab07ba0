const ROMAN = Object.entries({
  M: 1000,
  CM: 900,
  D: 500,
  CD: 400,
  C: 100,
  XC: 90,
  L: 50,
  XL: 40,
  X: 10,
  IX: 9,
  V: 5,
  IV: 4,
  I: 1,
});
const SMALL = `zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
  seventeen eighteen nineteen`.split(/\s+/);
const TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split(" ");
const LARGE = Object.entries({ trillion: 1e12, billion: 1e9, million: 1e6, thousand: 1000, hundred: 100 });

/** From 1 to 3999. */
export function inRoman(number: number): string {
  const [letters, worth] = ROMAN.find(([, value]) => value <= number) ?? [];
  return letters && worth ? letters + inRoman(number - worth) : "";
}

/** A is 1, and AA is 27. */
export function inLetters(number: number): string {
  return number < 1 ? "" : inLetters(Math.floor((number - 1) / 26)) + String.fromCharCode(65 + ((number - 1) % 26));
}

/** A whole number that is not negative, in English. */
export function inWords(number: number): string {
  const [name, size] = LARGE.find(([, value]) => value <= number) ?? [];
  if (!size)
    return SMALL[number] ?? `${TENS[Math.floor(number / 10) - 2]}${number % 10 ? `-${SMALL[number % 10]}` : ""}`;
  const rest = number % size;
  return `${inWords(Math.floor(number / size))} ${name}${rest ? ` ${rest < 100 ? "and " : ""}${inWords(rest)}` : ""}`;
}
