// micromark reads one character at a time. These let a rule look at whole lines, and say which nodes they hold.
import type { RootContent } from "mdast";
import type { Extension as NodeExtension } from "mdast-util-from-markdown";
import type { Code, Construct, Effects, State, Token, TokenizeContext } from "micromark-util-types";
import type { Plugin as RemarkPlugin } from "unified";
import type { Span } from "../code.ts";
import { extension } from "./extension.ts";

declare module "micromark-util-types" {
  interface TokenTypeMap {
    node: "node";
    marks: "marks";
  }
  interface Token {
    node?: RootContent;
  }
}

/** A stretch of a piece, never empty. It makes a node if it has one. Whatever is not inside it is only marks. */
export interface Found extends Span {
  readonly node?: RootContent;
  readonly inside?: readonly Found[];
  /** It is read as text, with its emphasis, links and so on. */
  readonly isText?: boolean;
  /** It is a part of the text round it, as it is typed. */
  readonly isLiteral?: boolean;
}

/** A line without its indent, and without the marks of the lists and quotations that hold it. */
export interface Line extends Span {
  readonly text: string;
}

const TAB = -2;
/** micromark pads a tab with these, which are not in the text. */
const TAB_PADDING = -1;

const isLineEnd = (code: Code): boolean => code !== null && code < TAB;

/** Turns the tokens of these rules into their nodes. */
export const NODES: NodeExtension = {
  enter: {
    node(token) {
      this.enter(token.node as RootContent, token);
    },
  },
  exit: {
    node(token) {
      this.exit(token);
    },
  },
};

type Step = ({ readonly to: number } & Pick<Found, "isText" | "isLiteral">) | { readonly enter: RootContent } | "exit";

function addSteps({ start, end, node, inside = [], isText, isLiteral }: Found, steps: Step[]): Step[] {
  steps.push({ to: start });
  if (node) steps.push({ enter: node });
  for (const part of inside) addSteps(part, steps);
  steps.push({ to: end, isText, isLiteral });
  if (node) steps.push("exit");
  return steps;
}

/** Makes the tokens for what was found. It fails if the paragraph or the cell ends first. */
export function take(context: TokenizeContext, effects: Effects, found: Found, ok: State, nok: State): State {
  const steps = addSteps(found, []);
  let [index, left] = [0, 0];
  let token: Token;
  let textAbove: Token | undefined;

  const inToken: State = (code) => {
    if (code !== TAB_PADDING && (left === 0 || code === null || (isLineEnd(code) && token.type === "marks"))) {
      effects.exit(token.type);
      return between(code);
    }
    effects.consume(code);
    if (code !== TAB_PADDING) left = isLineEnd(code) ? 0 : left - 1;
    return inToken;
  };
  const between: State = (code) => {
    for (let step = steps[index]; step; step = steps[++index]) {
      if (step === "exit") effects.exit("node");
      else if ("enter" in step) effects.enter("node", { node: step.enter });
      else {
        left = step.to - context.now().offset;
        if (left <= 0) textAbove = undefined;
        else if (code === null) return nok(code);
        else if (step.isText) {
          token = effects.enter("chunkText", { contentType: "text", previous: textAbove });
          if (textAbove) textAbove.next = token;
          textAbove = token;
          return inToken(code);
        } else {
          token = effects.enter(isLineEnd(code) ? "lineEnding" : step.isLiteral ? "data" : "marks");
          if (!isLineEnd(code)) return inToken(code);
          effects.consume(code);
          effects.exit("lineEnding");
          return between;
        }
      }
    }
    return ok(code);
  };
  return between;
}

export function lineAt(text: string, offset: number): Line {
  const after = text.indexOf("\n", offset);
  const end = after < 0 ? text.length : after;
  const words = text.slice(offset, end).replace(/^[ \t]+/, "");
  return { text: words, start: end - words.length, end };
}

/** Adds the lines below to `lines` while more are wanted and their list or quotation goes on. */
function lookAhead(text: string, lines: Line[], wantsMore: (lines: readonly Line[]) => boolean): Construct {
  return {
    partial: true,
    tokenize(effects, _ok, stop) {
      const inLine: State = (code) => {
        if (code === null) return stop(code);
        effects.consume(code);
        return isLineEnd(code) ? atNextLine : inLine;
      };
      const atNextLine: State = (code) => {
        const { line, offset } = this.now();
        if (code === null || this.parser.lazy[line]) return stop(code);
        lines.push(lineAt(text, offset));
        return wantsMore(lines) ? inLine(code) : stop(code);
      };
      effects.enter("marks");
      return inLine;
    },
  };
}

export interface BlockRule {
  /** The characters that its first line may start with. Any may, unless they are given. */
  readonly starts?: string;
  /** It needs no blank line between it and a paragraph above. */
  readonly interrupts?: boolean;
  /** No list or quotation can start in it. */
  readonly isRaw?: boolean;
  /** Where it is indented as code is, the token before it decides whether the rule is tried. */
  readonly mayFollow?: (token: Token | undefined) => boolean;
  readonly wantsMore?: (lines: readonly Line[], isInterrupting: boolean) => boolean;
  /** The block that starts at the first of the lines. It ends where one of them ends. */
  readonly read: (lines: readonly [Line, ...Line[]], isInterrupting: boolean) => Found | undefined;
}

export function byCode(characters: string, rule: Construct): Record<number, Construct> {
  return Object.fromEntries([...characters].map((character) => [character.charCodeAt(0), rule]));
}

export function blockRule(text: string, rule: BlockRule): RemarkPlugin {
  const block: Construct = {
    concrete: rule.isRaw,
    // Otherwise micromark takes it for a paragraph, below which only some lists can start.
    partial: !rule.isRaw,
    tokenize(effects, ok, nok) {
      const isInterrupting = Boolean(this.interrupt);
      if (isInterrupting && !rule.interrupts) return nok;
      const lines: [Line, ...Line[]] = [lineAt(text, this.now().offset)];
      const wantsMore = (read: readonly Line[]): boolean => rule.wantsMore?.(read, isInterrupting) ?? false;
      const decide: State = (code) => {
        const found = rule.read(lines, isInterrupting);
        return (found ? (isInterrupting ? ok : take(this, effects, found, ok, nok)) : nok)(code);
      };
      return wantsMore(lines) ? effects.check(lookAhead(text, lines, wantsMore), decide, decide) : decide;
    },
  };
  const indented: Construct = {
    ...block,
    tokenize(effects, ok, nok) {
      const before = this.events.findLast(([, { type }]) => !/^line(?:Ending|Prefix)/.test(type));
      return rule.mayFollow?.(before?.[1]) ? block.tokenize.call(this, effects, ok, nok) : nok;
    },
  };
  const flowInitial = rule.mayFollow ? { [TAB]: indented, ...byCode(" ", indented) } : {};
  return extension({ flow: rule.starts ? byCode(rule.starts, block) : { null: [block] }, flowInitial }, NODES);
}

/** A rule for something in a paragraph, a heading or a cell, which starts with one of the given characters. */
export function textRule(starts: string, read: (offset: number) => Found | undefined): RemarkPlugin {
  const rule: Construct = {
    tokenize(effects, ok, nok) {
      const found = read(this.now().offset);
      return found ? take(this, effects, found, ok, nok) : nok;
    },
  };
  return extension({ text: byCode(starts, rule) }, NODES);
}
