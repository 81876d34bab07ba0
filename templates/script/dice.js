function constant(value) {
  return { kind: "constant", value: tidy(value) };
}

function toDice(value) {
  insist(isNumber(value) || isDice(value));
  return isNumber(value) ? constant(value) : value;
}

function fromDice(dice) {
  return dice.kind === "constant" ? dice.value : dice;
}

function insistWhole(number, least, most) {
  insist(number === Math.floor(number) && number >= least && number <= most);
}

function partsOf(dice) {
  if (dice.each) return [dice.each];
  return dice.terms || dice.parts || (dice.left ? [dice.left, dice.right] : []);
}

function diceIn(dice) {
  var parts = partsOf(dice);
  var count = dice.kind === "die" ? 1 : 0;
  for (var at = 0; at < parts.length; at++) count += diceIn(parts[at]);
  return dice.count ? count * dice.count : count;
}

function sidesOf(dice) {
  return dice.kind === "die" ? dice.sides : find(map(partsOf(dice), sidesOf), Boolean) || 0;
}

function isOpenEnded(dice) {
  return dice.kind === "open" || find(partsOf(dice), isOpenEnded) !== undefined;
}

function range(dice) {
  var parts = partsOf(dice);
  var lows = [];
  var highs = [];
  for (var at = 0; at < parts.length; at++) {
    var own = range(parts[at]);
    lows.push(own[0]);
    highs.push(own[1]);
  }
  return rangeFrom(dice, lows, highs);
}

function plus(a, b) {
  return a + b;
}

function rangeFrom(dice, lows, highs) {
  var low = lows[0];
  var high = highs[0];
  if (dice.kind === "constant") return [dice.value, dice.value];
  if (dice.kind === "die") return [1, dice.sides];
  if (dice.count) return [low * (dice.keep || dice.count), high * (dice.keep || dice.count)];
  if (dice.kind === "reroll") return [dice.once ? low : Math.floor(dice.upTo) + 1, high];
  if (dice.kind === "open") return [Math.min(low, low + high * dice.depth), Math.max(high, high * (dice.depth + 1))];
  if (dice.kind === "sum") return [fold(lows, plus, dice.bonus), fold(highs, plus, dice.bonus)];
  if (dice.kind === "product") {
    var corners = [low * lows[1], low * highs[1], high * lows[1], high * highs[1]];
    return [Math.min.apply(null, corners), Math.max.apply(null, corners)];
  }
  var pick = dice.end === "highest" ? Math.max : Math.min;
  return [pick.apply(null, lows), pick.apply(null, highs)];
}

function die(sides) {
  insistWhole(sides, 1, 1000000);
  return { kind: "die", sides: sides };
}

function pool(count, each) {
  insistWhole(count, 0, 10000);
  if (count < 2) return count === 0 ? constant(0) : each;
  if (each.kind === "constant") return constant(count * each.value);
  if (each.kind === "pool") return pool(count * each.count, each.each);
  if (each.kind !== "sum") return { kind: "pool", count: count, each: each };
  var terms = [];
  for (var at = 0; at < each.terms.length; at++) terms.push(pool(count, each.terms[at]));
  return sumOfDice(terms.concat(constant(count * each.bonus)));
}

function keep(end, kept, count, each) {
  insistWhole(count, 1, 10000);
  insistWhole(kept, 0, count);
  if (kept === count || kept === 0 || each.kind === "constant") return pool(kept, each);
  return { kind: "keep", count: count, each: each, keep: kept, end: end };
}

function reroll(each, upTo, once) {
  var ends = range(each);
  if (upTo < ends[0] || ends[0] === ends[1]) return each;
  insist(once || upTo < ends[1]);
  return { kind: "reroll", each: each, upTo: upTo, once: once };
}

function plainSides(dice) {
  return (dice.kind === "pool" ? dice.each : dice).sides;
}

function sumOfDice(parts) {
  var terms = [];
  var bonus = 0;
  for (var at = 0; at < parts.length; at++) {
    var own = parts[at].terms || (parts[at].kind === "constant" ? [] : [parts[at]]);
    bonus = tidy(bonus + (parts[at].value || parts[at].bonus || 0));
    for (var index = 0; index < own.length; index++) {
      var last = terms[terms.length - 1];
      var merges = last && plainSides(last) && plainSides(last) === plainSides(own[index]);
      terms.push(merges ? pool(diceIn(terms.pop()) + diceIn(own[index]), die(plainSides(last))) : own[index]);
    }
  }
  if (terms.length === 0) return constant(bonus);
  return terms.length === 1 && bonus === 0 ? terms[0] : { kind: "sum", terms: terms, bonus: bonus };
}

function productOfDice(left, right) {
  if (left.kind === "constant") {
    return right.kind === "constant" ? constant(left.value * right.value) : productOfDice(right, left);
  }
  if (right.kind === "constant" && (right.value === 0 || right.value === 1)) return right.value ? left : right;
  return { kind: "product", left: left, right: right };
}

function extremeOfDice(end, all) {
  var parts = all.slice(0);
  for (var at = parts.length - 1; at >= 0; at--) {
    for (var other = 0; parts[at] && parts[at].kind === "constant" && other < parts.length; other++) {
      var ends = range(parts[other]);
      var beaten = end === "highest" ? ends[0] >= parts[at].value : ends[1] <= parts[at].value;
      if (other !== at && beaten && !isOpenEnded(parts[other])) {
        parts.splice(at, 1);
        break;
      }
    }
  }
  return parts.length === 1 ? parts[0] : { kind: "extreme", end: end, parts: parts };
}
