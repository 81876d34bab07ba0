import { Scope } from "../../character/scope.ts";
import { evaluate } from "../../formula/evaluate.ts";
import { showAs } from "../../formula/show.ts";
import { isBlank, isList, type Value } from "../../formula/value.ts";
import type { Ruleset } from "../../ruleset/ruleset.ts";
import { readSetting } from "../../ruleset/settings.ts";
import type { SheetField } from "../../ruleset/sheet/model.ts";

/** The text of fields, by name. A ticked box is `yes`. */
export type Entries = ReadonlyMap<string, string>;

/** A value as a field shows it. */
export function fieldText({ kind, format }: Pick<SheetField, "kind" | "format">, value: Value): string {
  if (isBlank(value) || (kind === "checkbox" && value === false)) return "";
  if (kind === "multiline" && isList(value)) return value.map((item) => showAs(item, format)).join("\n");
  return showAs(value, format);
}

function entryOf({ name, ticked }: SheetField, typed: Entries): string {
  return typed.get(name) ?? (ticked ? "yes" : "");
}

/** The character that a sheet describes. Throws a `Fault` for an entry that its value cannot take. */
export function scopeOfEntries(ruleset: Ruleset, typed: Entries): Scope {
  const bindings = new Map<string, Value>();
  for (const field of ruleset.sheet?.fields ?? []) {
    const { name, kind, type, meaning } = field;
    const read = meaning.role === "input" || (meaning.role === "formula" && meaning.feeds);
    const named = read ? ruleset.values.get(meaning.value ?? "") : undefined;
    const text = entryOf(field, typed).trim();
    if (named && text) {
      const setting = kind === "multiline" && type.kind === "list" ? `${text.replace(/\s*[\r\n]+/g, ";")};` : text;
      bindings.set(name, readSetting(ruleset, named, setting));
    } else if (meaning.role === "input" && (meaning.value !== name || kind === "checkbox"))
      bindings.set(name, meaning.empty);
  }
  return Scope.exactly(ruleset, bindings);
}

function workedText(field: SheetField, scope: Scope): string {
  const { meaning } = field;
  if (meaning.role === "formula") return fieldText(field, evaluate(meaning.formula, scope));
  if (meaning.role !== "notes") return "";
  const lines = meaning.lines.flatMap(({ formula, eachClass }) =>
    (eachClass ? scope.everyTrack : [scope]).map((each) => fieldText(field, evaluate(formula, each))),
  );
  return [...new Set(lines.filter(Boolean))].join("\n");
}

/** What every field shows: what was typed in it, or else what the engine works out. */
export function workSheet(ruleset: Ruleset, typed: Entries): Map<string, string> {
  const scope = scopeOfEntries(ruleset, typed);
  return new Map(
    (ruleset.sheet?.fields ?? []).map((field) => [field.name, entryOf(field, typed) || workedText(field, scope)]),
  );
}
