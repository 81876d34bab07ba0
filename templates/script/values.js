// The files of this folder run inside a PDF viewer, joined into one function after `PROGRAM`. They are ES3, and
// recurse little, since MuPDF allows fewer than thirty calls at once. Each mirrors a part of the engine, and a
// property test holds the two equal. Names are kept under a leading $, so that none is a property of Object.

var NONE = { kind: "blank", known: true };
var UNKNOWN = { kind: "blank", known: false };

function isList(value) {
  return value instanceof Array;
}

/** A list that is printed as its table's cell was typed. */
function typedList(items, text) {
  items.typed = text;
  return items;
}

function isBlank(value) {
  return value.kind === "blank";
}

function isUnknown(value) {
  return value.kind === "blank" && !value.known;
}

function isNothing(value) {
  return value.kind === "blank" && value.known;
}

function isEmpty(value) {
  return isNothing(value) || (isList(value) && value.length === 0);
}

function isOption(value) {
  return value.kind === "option";
}

function isNumber(value) {
  return typeof value === "number";
}

function isDice(value) {
  return value.kind !== undefined && !isBlank(value) && !isOption(value);
}

function find(list, test) {
  for (var at = 0; at < list.length; at++) if (test(list[at])) return list[at];
  return undefined;
}

function map(list, change) {
  var changed = [];
  for (var at = 0; at < list.length; at++) changed.push(change(list[at], at));
  return changed;
}

function without(list, test) {
  var kept = [];
  for (var at = 0; at < list.length; at++) if (!test(list[at], at)) kept.push(list[at]);
  return kept;
}

function fold(list, step, start) {
  var result = start;
  for (var at = 0; at < list.length; at++) result = step(result, list[at]);
  return result;
}

function flat(list) {
  var items = [];
  for (var at = 0; at < list.length; at++) items = items.concat(list[at]);
  return items;
}

function includes(list, item) {
  for (var at = 0; at < list.length; at++) if (list[at] === item) return true;
  return false;
}

function blankAmong(values) {
  return find(values, isUnknown) || find(values, isBlank);
}

/** Where the engine would report a fault, the field is left blank. */
function insist(holds) {
  if (!holds) throw new Error("no value");
}

function tidy(number) {
  insist(isFinite(number));
  var whole = Math.round(number);
  if (number === whole || (Math.abs(number - whole) < 1e-9 && whole !== 0)) return whole + 0;
  return Math.abs(number) < 1e-9 ? number : Number(number.toPrecision(14));
}
