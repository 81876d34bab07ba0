import { show } from "./show.ts";
import type { Formula } from "./syntax.ts";
import { isDice, isList, type Value } from "./value.ts";

function valueText(value: Value): string {
  if (isList(value)) return `[${value.map(valueText).join(", ")}]`;
  if (isDice(value)) return show(value).replace(/^1d/, "d");
  return typeof value === "string" ? `"${value}"` : show(value);
}

function operandText(operand: Formula): string {
  const isPlain = operand.kind !== "binary" && !(operand.kind === "unary" && operand.operator === "not");
  return isPlain ? formulaText(operand) : `(${formulaText(operand)})`;
}

function columnText(column: Formula | undefined): string {
  if (!column) return "";
  return column.kind === "literal" && typeof column.value === "string" && /^[\p{L}_][\p{L}\p{N}_]*$/u.test(column.value)
    ? `.${column.value}`
    : `[${formulaText(column)}]`;
}

/** A formula written out again. */
export function formulaText(formula: Formula): string {
  switch (formula.kind) {
    case "literal":
      return valueText(formula.value);
    case "name":
      return formula.name;
    case "list":
      return `[${formula.items.map(formulaText).join(", ")}]`;
    case "unary":
      return `${formula.operator === "not" ? "not " : "-"}${operandText(formula.operand)}`;
    case "binary":
      return `${operandText(formula.left)} ${formula.operator} ${operandText(formula.right)}`;
    case "call": {
      const settings = formula.settings.map(({ name, value }) => `${name} = ${formulaText(value)}`);
      return `${formula.name}(${[...formula.args.map(formulaText), ...settings].join(", ")})`;
    }
    case "cell":
      return `${formula.table}[${formula.keys.map(formulaText).join(", ")}]${columnText(formula.column)}`;
    case "property":
      return operandText(formula.option) + columnText(formula.column);
  }
}
