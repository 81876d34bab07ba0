function holds(heading, number) {
  return heading.band !== undefined && number >= heading.band[0] && number <= heading.band[1];
}

function keyFits(cell, key) {
  return isNumber(key) ? holds(cell, key) : shareKey(cell.keys, keysOf(key));
}

/** The rows that these very keys find. One under an option's own name comes before one under another name for it. */
function rowsFor(table, keys) {
  var memo = "$" + map(keys, memoKey).join("\n");
  table.found = table.found || {};
  if (table.found[memo]) return table.found[memo];
  var exact = [];
  var loose = [];
  for (var index = 0; index < table.rows.length; index++) {
    var row = table.rows[index];
    var isExact = true;
    for (var at = 0; at < keys.length && keyFits(table.keys[row.keys[at]], keys[at]); at++) {
      isExact = isExact && (isNumber(keys[at]) || table.keys[row.keys[at]].keys[0] === nameKeys(show(keys[at]))[0]);
    }
    if (at === keys.length) (isExact ? exact : loose).push(row);
  }
  table.found[memo] = exact.concat(loose);
  return table.found[memo];
}

function columnIndex(table, column) {
  var names = lineage(column);
  var tests = [
    function (heading) {
      return isNumber(column) ? holds(heading, column) : heading.id === column;
    }
  ].concat(
    map(names, function (name) {
      return function (heading) {
        if (!isNumber(name)) return shareKey(heading.keys, keysOf(name));
        return heading.id.slice(heading.id.lastIndexOf("_")) === "_" + name;
      };
    })
  );
  for (var test = 0; test < tests.length; test++) {
    for (var at = 0; at < table.columns.length; at++) if (tests[test](table.columns[at])) return at;
  }
  return -1;
}

/** Each option is tried as itself first, and then as those that it is like. */
function lookUp(table, keys, column) {
  var at = columnIndex(table, column);
  var attempts = [[]];
  for (var index = 0; index < keys.length; index++) {
    var line = lineage(keys[index]);
    var longer = [];
    for (var next = 0; next < attempts.length * line.length; next++) {
      longer.push(attempts[Math.floor(next / line.length)].concat([line[next % line.length]]));
    }
    attempts = longer;
  }
  var hasRow = false;
  for (var attempt = 0; at >= 0 && attempt < attempts.length; attempt++) {
    var rows = rowsFor(table, attempts[attempt]);
    for (var row = 0; row < rows.length; row++) {
      if (rows[row].cells[at] !== null) return rows[row].cells[at];
      hasRow = true;
    }
  }
  return hasRow && table.columns[at].isList ? [] : NONE;
}
