/**
 * A hidden field that remembers what was last worked out, so that the script, and whoever reads the sheet back, can
 * tell a result that was typed over from one that is merely out of date. templates/script/form.js writes the same.
 */
export const STATE_FIELD = "rulefold_state";
export const STATE_MARK = "v1";

export interface SheetState {
  /** The results that were not blank, by field. */
  readonly worked: ReadonlyMap<string, string>;
  readonly typedOver: ReadonlySet<string>;
}

// `escape` takes any text, even half of an emoji, and is simple enough for the script to have its own.
export function writeState({ worked, typedOver }: SheetState): string {
  const results = [...worked].filter(([name, text]) => text !== "" && !typedOver.has(name));
  return [STATE_MARK, ...[...typedOver].map(escape), ...results.map((pair) => pair.map(escape).join("="))].join("&");
}

export function readState(text: string): SheetState {
  const entries = text
    .split("&")
    .slice(1)
    .map((entry) => entry.split("=").map(unescape));
  return {
    worked: new Map(entries.filter((entry) => entry.length === 2) as [string, string][]),
    typedOver: new Set(entries.filter((entry) => entry.length === 1).flat()),
  };
}

/** Viewers hand `+2` back as 2, and end lines in their own ways. */
export function sameText(a: string, b: string): boolean {
  const [x, y] = [a, b].map((text) => text.replace(/\r\n?/g, "\n").trim());
  return x === y || (x !== "" && y !== "" && Number(x) === Number(y));
}

/** Whether what a worked-out field holds is the player's own. */
export function isTypedOver(state: SheetState, name: string, text: string): boolean {
  return text.trim() !== "" && (state.typedOver.has(name) || !sameText(text, state.worked.get(name) ?? ""));
}
