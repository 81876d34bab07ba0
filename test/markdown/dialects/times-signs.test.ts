import { expect, test } from "vitest";
import { read } from "../../support/dialects.ts";

test.each([
  "Start with 4d6*10 sp, or 2d4*100 sp.",
  "Pay weight*distance*rate, or hp*level*2.",
  "Carry STR*5 and drag STR*10.",
  "It is level*CON at dawn and level*WIS at dusk.",
  "Pay (1d4+1)*10, then 3*(level+1).",
  "Either 2*3*4 or\n5*6.",
  "Pay 2*3 and 4*5 (prices vary*)",
])("%j keeps its stars", (text) => {
  expect(read(text).sketch).toBe(`p(${text})`);
});

test.each([
  ["*Roll 2d6*10 now*", "p(i(Roll 2d6*10 now))"],
  ["**2d6*10** or *more* than 3*4", "p(b(2d6*10) or i(more) than 3*4)"],
  ["un*heard*of", "p(uni(heard)of)"],
  ["这是*很 重要*的", "p(这是i(很 重要)的)"],
  ["H*it:* 4", "p(Hi(it:) 4)"],
  ["*Sleep*(2)", "p(i(Sleep)(2))"],
  ["`a*b` and 2*3 and 4*5", "p(code(a*b) and 2*3 and 4*5)"],
  ["| a | b |\n| - | - |\n| *x | 1*2 or 3*4 |", "table(tr(td(a) td(b)) tr(td(*x) td(1*2 or 3*4)))"],
])("%j", (text, sketch) => {
  expect(read(text).sketch).toBe(sketch);
});
