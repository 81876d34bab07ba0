function memoKey(value) {
  if (isList(value)) return "[" + map(value, memoKey).join() + "]";
  return (typeof value === "string" ? '"' : "") + show(value);
}

/** A scope holds only what it sets; the rest it has from its parent. `changed` lists the names that differ. */
function makeScope(parent, own, changed) {
  function Bindings() {}
  Bindings.prototype = parent ? parent.bindings : {};
  var scope = { parent: parent, bindings: new Bindings(), changed: changed, values: {}, children: {} };
  for (var name in own) scope.bindings[name] = own[name];
  var classes = scope.bindings.$class;
  scope.tracks = classes !== undefined && isList(classes) ? classes : [];
  scope.track = parent && !includes(changed, "class") ? parent.track : undefined;
  return scope;
}

/** The same character with these values set. A single class is kept as an option, with `level` beside it. */
function scopeWith(parent, names, values) {
  var memo = "$" + names.join() + "=" + memoKey(values);
  if (parent.children[memo]) return parent.children[memo];
  var own = {};
  for (var at = 0; at < names.length; at++) {
    var named = PROGRAM.values["$" + names[at]];
    own["$" + names[at]] = named ? withOptions(named.type, values[at], names[at]) : values[at];
  }
  if (own.$class !== undefined) {
    var tracks = isList(own.$class) ? own.$class : [];
    var present = parent.tracks[parent.track === undefined ? parent.tracks.length - 1 : parent.track];
    var level = tracks.length === 1 ? tracks[0] : isOption(own.$class) ? present : undefined;
    if (tracks.length === 1) own.$class = tracks[0][0];
    if (own.$level === undefined && (level || tracks.length > 1)) own.$level = level && level[1];
  }
  parent.children[memo] = makeScope(parent, own, names);
  return parent.children[memo];
}

/** The character as each of its classes sees it. */
function everyTrack(scope) {
  if (scope.tracks.length === 0) return [scope];
  scope.trackScopes =
    scope.trackScopes ||
    map(scope.tracks, function (_, at) {
      var inside = makeScope(scope, {}, ["class"]);
      inside.track = at;
      return inside;
    });
  return scope.trackScopes;
}

/** The outermost scope in which a value is the same, so that the rows of a table share their working. */
function homeOf(inner, named) {
  var scope = inner;
  while (scope.parent && !shareKey(scope.changed, named.variesWith)) scope = scope.parent;
  return scope;
}

/** A value that is set, or that the list of classes gives; undefined when it has to be worked out. */
function settled(scope, name, named) {
  var tracks = scope.tracks;
  var present = tracks[scope.track === undefined ? tracks.length - 1 : scope.track];
  var bound = scope.bindings["$" + name];
  if (name === "class" && present) return present[0];
  if (bound !== undefined && (!named.isInput || (name === "level" && present))) return bound;
  if (name === "class_number" && scope.track !== undefined) return scope.track + 1;
  if (name === "class_number" || name === "class_count") return Math.max(1, tracks.length);
  if (!present || (name !== "class_level" && name !== "level")) return undefined;
  if (name === "class_level") return present[1];
  return combined(
    named.combine || "sum",
    map(tracks, function (track) {
      return track[1];
    })
  );
}

/** The jobs that give a value under the chosen options: its formula or their replacement, then their additions. */
function optionJobs(scope, changes, chosen, unchanged) {
  var jobs = [{ code: unchanged, scope: scope }];
  var winner;
  for (var at = 0; at < changes.length; at++) {
    var several = changes[at].choice === "class" && scope.track === undefined && scope.tracks.length > 0;
    var scopes = several ? everyTrack(scope) : [scope];
    for (var index = 0; index < scopes.length; index++) {
      var option = several ? scope.tracks[index][0] : chosen[at];
      var own = (isOption(option) && changes[at].options["$" + option.name]) || { additions: [] };
      if (own.replacement !== undefined && !(winner && includes(winner.overrides, own.rule))) {
        winner = own;
        jobs[0] = { code: own.replacement, scope: scopes[index] };
      }
      for (var next = 0; next < own.additions.length; next++)
        jobs.push({ code: own.additions[next], scope: scopes[index] });
    }
  }
  return jobs;
}
