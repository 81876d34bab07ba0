/** Any text as a CSS string, which can end neither the string nor the `<style>` element around it. */
export function cssString(text: string): string {
  return `"${text.replace(/["\\<\p{Cc}]/gu, (character) => `\\${character.charCodeAt(0).toString(16)} `)}"`;
}
