// A worked-out list that a player has edited, as in src/engine/character/list-edit.ts.

function itemKey(item) {
  return item.toLowerCase().replace(/\s+/g, " ");
}

function hasItem(items, item) {
  for (var at = 0; at < items.length; at++) if (itemKey(items[at]) === itemKey(item)) return true;
  return false;
}

/** Those of `items` that are among `others`, or with `isAmong` false those that are not. */
function itemsAmong(items, others, isAmong) {
  var found = [];
  for (var at = 0; at < items.length; at++) if (hasItem(others, items[at]) === isAmong) found.push(items[at]);
  return found;
}

function cutAt(text, marks) {
  var parts = text.replace(marks, "\n").split("\n");
  var items = [];
  for (var at = 0; at < parts.length; at++) if (trim(parts[at])) items.push(trim(parts[at]));
  return items;
}

function itemsIn(text, isMultiline, known) {
  if (!isMultiline) return cutAt(text, /[\r;]|,(?!\d)/g);
  var lines = cutAt(text, /\r/g);
  var all = [];
  for (var line = 0; line < lines.length; line++) {
    var parts = cutAt(lines[line], /;/g);
    var items = [];
    for (var at = 0; at < parts.length; at++) {
      var pieces = cutAt(parts[at], /,(?!\d)/g);
      items = items.concat(itemsAmong(pieces, known, true).length > 1 ? pieces : [parts[at]]);
    }
    all = all.concat(
      hasItem(known, lines[line]) || itemsAmong(items, known, true).length === 0 ? [lines[line]] : items
    );
  }
  return all;
}

/** `edit` has the list as the player left it, and what the rules gave then. `latest` is what they give now. */
function editedList(edit, latest, field) {
  var isMultiline = field.kind === "multiline";
  var then = itemsIn(edit.rules, isMultiline, []);
  var now = itemsIn(latest, isMultiline, []);
  var left = itemsIn(edit.typed, isMultiline, then.concat(now));
  var own = itemsAmong(left, then.concat(now), false);
  var items = itemsAmong(now, itemsAmong(then, left, false), false).concat(own);
  if (itemsAmong(items, left, false).length + itemsAmong(left, items, false).length === 0) return edit.typed;
  var isStrung = left.length > 1 && !/[\r\n]/.test(trim(edit.typed));
  return items.join(!isMultiline ? ", " : isStrung ? "; " : "\n") || latest;
}
