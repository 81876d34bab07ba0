import type { Plugin } from "../plugin.ts";
import type { Edit } from "../source-text.ts";
import { GM_CLOSE, GM_OPEN } from "./stretches.ts";
import { mentionsGm, wordsOf } from "./words.ts";

/** The tags of Liquid and Jinja, of Handlebars and Hugo, and of Templater. */
const TAG = /\{%[-+]?([^{}]{1,500}?)[-+]?%\}|\{\{[-~]?([^{}\n]{1,300}?)[-~]?\}\}|<%[*_+-]{0,2}(\s[^%]{1,500}?)[_-]?%>/g;
const OPENING = /^#?(?:if|unless|case|with)\b/;
const BRANCH = /^(?:\} *)?(?:else|elsif|elif|when)\b/;
const ENDING = /^(?:end(?:if|unless|case)?|\/(?:if|unless|with)|\};?)$/;
const NEGATED = /\b(?:unless|not|false|nil|null|ne)\b|!/;
const PLAYERS = /\b(?:players?|public)\b/;

/** One `if` with its branches. */
interface Chain {
  /** What its conditions so far mean for a branch that follows them. */
  after?: "gm" | "players";
  isOpen: boolean;
}

/** Text under a condition that names the GM is the GM's. So is what is shown only when the players are not reading. */
function isSecretBranch(condition: string, chain: Chain): boolean {
  const isNegated = NEGATED.test(condition);
  const { after } = chain;
  if (mentionsGm(condition)) {
    chain.after = isNegated ? "gm" : (after ?? "players");
    return true;
  }
  if (!PLAYERS.test(wordsOf(condition))) return after === "gm";
  chain.after = isNegated ? "players" : "gm";
  return isNegated;
}

/** Template code is never run, so a condition cannot be worked out. */
export const gmConditions: Plugin = {
  rewrite({ source, report }) {
    if (!/\{[{%]|<%/.test(source.text)) return;
    const edits: Edit[] = [];
    const chains: Chain[] = [];
    for (const { 0: typed, 1: liquid, 2: braced, 3: script, index: start } of source.find(TAG)) {
      const code = (liquid ?? braced ?? script ?? "").trim();
      const ends = ENDING.test(code);
      // Hugo closes its loops with the same word as its conditions.
      if (OPENING.test(code) || (braced && /^range\b/.test(code))) chains.push({ isOpen: false });
      else if (!ends && !BRANCH.test(code)) continue;
      const chain = ends ? chains.pop() : chains.at(-1);
      if (!chain) continue;
      const isSecret = !ends && isSecretBranch(code, chain);
      const end = start + typed.length;
      if (isSecret && !chain.isOpen) edits.push({ start, end: start, text: GM_OPEN });
      if (isSecret && !chain.isOpen)
        report.warn(
          "gm-condition",
          source.placeAt(start),
          "this condition cannot be worked out, and it may be about the GM, so the text under it is kept from the players",
          'To say so, put the text in a "> [!gm]" box instead. To let them have it, take the condition away.',
        );
      if (!isSecret && chain.isOpen) edits.push({ start: end, end, text: GM_CLOSE });
      chain.isOpen = isSecret;
    }
    source.edit(edits);
  },
};
