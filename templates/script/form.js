// The part that talks to the viewer. `prefix` is "" on a sheet of one character, and such as "c0." among several.

var latest = {};

function textOf(formField, kind) {
  var value = formField.valueAsString === undefined ? formField.value : formField.valueAsString;
  var text = value === undefined || value === null ? "" : String(value).replace(/\r\n?/g, "\n");
  return kind !== "checkbox" ? text : text && text !== "Off" ? "yes" : "";
}

/** Viewers hand "+2" back as 2. */
function sameText(a, b) {
  return trim(a) === trim(b) || (trim(a) !== "" && trim(b) !== "" && Number(a) === Number(b));
}

function readState(text) {
  var state = { worked: {}, typedOver: {} };
  var entries = text.split("&");
  for (var at = 1; at < entries.length; at++) {
    var halves = entries[at].split("=");
    if (halves.length === 1) state.typedOver["$" + unescape(halves[0])] = true;
    else state.worked["$" + unescape(halves[0])] = unescape(halves[1]);
  }
  return state;
}

function writeState(state) {
  var entries = [PROGRAM.stateMark];
  for (var at = 0; at < PROGRAM.fields.length; at++) {
    var name = PROGRAM.fields[at].name;
    if (state.typedOver["$" + name]) entries.push(escape(name));
    else if (state.worked["$" + name]) entries.push(escape(name) + "=" + escape(state.worked["$" + name]));
  }
  return entries.join("&");
}

/** A result that is not the one last worked out has been typed over, and stays so until it is cleared. */
function readForm(document, prefix, before) {
  var now = { typed: {}, typedOver: {}, signature: "" };
  for (var at = 0; at < PROGRAM.fields.length; at++) {
    var field = PROGRAM.fields[at];
    var key = "$" + field.name;
    var formField = document.getField(prefix + field.name);
    var text = formField ? textOf(formField, field.kind) : "";
    if (field.lines) {
      now.typedOver[key] = trim(text) !== "" && (before.typedOver[key] || !sameText(text, before.worked[key] || ""));
      if (!now.typedOver[key]) continue;
    }
    now.typed[key] = text;
    if (field.sets && text) now.signature += key + "=" + text + "\n";
  }
  return now;
}

/** The calculation of the hidden field that keeps the state. It comes first, and does the work for all the others. */
function calculate(event, document, prefix) {
  var source = event.source && event.source.name;
  var last = latest["$" + prefix];
  if (last) last.isFresh = false;
  if (source && source.indexOf(prefix) !== 0) return;
  var now = readForm(document, prefix, readState(textOf(document.getField(prefix + PROGRAM.stateField))));
  now.worked = last && last.signature === now.signature ? last.worked : workSheet(now.typed);
  now.isFresh = true;
  latest["$" + prefix] = now;
  event.value = writeState(now);
}

/** The calculation of every worked-out field. */
function result(event, prefix, name) {
  var now = latest["$" + prefix];
  if (now && now.isFresh && !now.typedOver["$" + name]) event.value = now.worked["$" + name];
}

/** The keystroke action of a field for a number. Some viewers would hand "1,500" back as one and a half. */
function ungroup(event) {
  if (event.willCommit && /^\s*\d{1,3}(,\d{3})+\s*$/.test(event.value)) event.value = event.value.replace(/[,\s]/g, "");
}
