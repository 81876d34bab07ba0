import { withoutFence } from "../markdown/yaml/fence.ts";

const STRAIGHT_TEXT = String.raw`"(?:[^"\\\n]|\\.)*"(?=\s*(?:[:,\]}/]|$))`;
const CURLY_TEXT = String.raw`["“”„][^"\n]{0,2000}?["“”](?=\s*[:,\]}])`;
const NUMBER = String.raw`(?<=:\s{0,40})[-−–]?\d{1,3}(?:,\d{3})+(?!\d)|[−–](?=\d)`;
const TYPED = new RegExp(String.raw`(${STRAIGHT_TEXT})|(${CURLY_TEXT})|(${NUMBER})|[\u00a0\u2007\u2009\u202f]`, "g");

/** JSON as it was meant, after a word processor has had its way with it. Every place in it stays where it was. */
export function jsonAsTyped(saved: string): string {
  return withoutFence(saved).replace(TYPED, (found, straight?: string, curly?: string, number?: string) => {
    if (straight) return found;
    if (curly) return `"${found.slice(1, -1)}"`;
    return (number ?? "").replace(/[−–]/, "-").replaceAll(",", "").padEnd(found.length);
  });
}
