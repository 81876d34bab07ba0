import { isDice, isList, isNumeric, isPicked, type Value } from "./value.ts";

/** `any` is the type of `none`, and of whatever has already been reported as wrong. */
export type Type =
  | { readonly kind: "number" | "dice" | "yes-no" | "any" }
  /** `because` says why a table's column is text, for when it was meant to be numbers. */
  | { readonly kind: "text"; readonly because?: string }
  | { readonly kind: "option"; readonly choice: string }
  | { readonly kind: "list"; readonly of: Type };

export const NUMBER: Type = { kind: "number" };
export const DICE: Type = { kind: "dice" };
export const YES_NO: Type = { kind: "yes-no" };
export const TEXT: Type = { kind: "text" };
export const ANY: Type = { kind: "any" };

export function listOf(of: Type): Type {
  return { kind: "list", of };
}

export function describeType(type: Type): string {
  if (type.kind === "option") return `a choice of ${type.choice.replaceAll("_", " ")}`;
  return { number: "a number", dice: "dice", "yes-no": "yes or no", text: "text", any: "nothing", list: "a list" }[
    type.kind
  ];
}

export function isAmount(type: Type): boolean {
  return type.kind === "number" || type.kind === "dice";
}

function isWords(type: Type): boolean {
  return type.kind === "text" || type.kind === "option";
}

/** The type that holds values of both, or undefined when they do not mix. */
export function unify(a: Type, b: Type): Type | undefined {
  if (a.kind === "any") return b;
  if (b.kind === "any") return a;
  if (isAmount(a) && isAmount(b)) return a.kind === "dice" ? a : b;
  if (a.kind === "option" && b.kind === "option") return a.choice === b.choice ? a : TEXT;
  if (isWords(a) && isWords(b)) return a.kind === "option" ? a : b;
  if (a.kind === "list" && b.kind === "list") {
    const of = unify(a.of, b.of);
    return of && listOf(of);
  }
  return a.kind === b.kind ? a : undefined;
}

export function typeOfValue(value: Value): Type {
  if (typeof value === "string") return TEXT;
  if (typeof value === "boolean") return YES_NO;
  if (isNumeric(value)) return NUMBER;
  if (isList(value)) return listOf(value.map(typeOfValue).reduce((a, b) => unify(a, b) ?? TEXT, ANY));
  if (isPicked(value)) return { kind: "option", choice: value.choice };
  return isDice(value) ? DICE : ANY;
}
