import { equal } from "../operators.ts";
import { ANY, NUMBER } from "../type.ts";
import { NONE } from "../value.ts";
import { type Builtin, builtin } from "./builtin.ts";

export const LIST_FUNCTIONS: Record<string, Builtin> = {
  count: builtin("count(languages)", ["list"], NUMBER, (list) => list.length),
  item: builtin(
    "item([4, 6, 8], 2)",
    ["list", "number"],
    ([list]) => (list?.kind === "list" ? list.of : ANY),
    (list, place) => list[place - 1] ?? NONE,
  ),
  unique: builtin(
    "unique(languages)",
    ["list"],
    ([list]) => list,
    (list) => list.filter((item, at) => list.findIndex((other) => equal(item, other)) === at),
  ),
};
