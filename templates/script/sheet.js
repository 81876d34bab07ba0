/** The character that a sheet describes. `typed` has what was typed, by field. */
function scopeOfEntries(typed) {
  var names = [];
  var values = [];
  for (var at = 0; at < PROGRAM.fields.length; at++) {
    var field = PROGRAM.fields[at];
    var text = field.sets ? trim(typed["$" + field.name] || "") : "";
    var byLine = field.kind === "multiline" && text && PROGRAM.values["$" + field.sets].type.kind === "list";
    var value = text ? readSetting(field.sets, byLine ? text.replace(/\s*[\r\n]+/g, ";") + ";" : text) : field.empty;
    if (value === undefined) continue;
    names.push(field.name);
    values.push(value);
  }
  var whole = scopeWith(makeScope(undefined, {}, []), names, values);
  whole.parent = undefined;
  return whole;
}

function attempt(field, code, scope) {
  try {
    var before = cuts;
    var text = fieldText(field, run(code, scope));
    return text && cuts > before && field.kind !== "checkbox" ? text + PROGRAM.cutMark : text;
  } catch (_) {
    return "";
  }
}

/** What each worked-out field comes to, whether or not it is typed over. */
function workSheet(typed) {
  var scope = scopeOfEntries(typed);
  var worked = {};
  for (var at = 0; at < PROGRAM.fields.length; at++) {
    var field = PROGRAM.fields[at];
    var lines = [];
    for (var line = 0; field.lines && line < field.lines.length; line++) {
      var scopes = field.lines[line].eachClass ? everyTrack(scope) : [scope];
      for (var index = 0; index < scopes.length; index++) {
        var text = attempt(field, field.lines[line].code, scopes[index]);
        if (text && !includes(lines, text)) lines.push(text);
      }
    }
    if (field.lines) worked["$" + field.name] = lines.join("\n");
  }
  return worked;
}
