/** `{% name rest %}`, or `{{ rest }}`, which has no name. */
export interface Tag {
  readonly start: number;
  readonly end: number;
  readonly name: string;
  readonly rest: string;
  /** For a tag that opens a block that is closed: the indexes of its other branches, and last that of its end. */
  parts?: number[];
}

const TAG = /\{%-?\s{0,20}([a-z_]{1,30})((?:(?!\{%|%\}).){0,20000})%\}|\{\{-?([^{}\n]{1,500})\}\}/gs;
const BLOCKS = /^(?:if|unless|case|for|tablerow|capture|raw|comment)$/;
const PARAMETER = /([\w-]{1,60})\s{0,9}=\s{0,9}("(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|“[^“”]*”|[^\s"']+)/gs;

export function tagsIn(text: string, isLive: (offset: number) => boolean = () => true): Tag[] {
  const tags: Tag[] = [];
  const open: { tag: Tag; parts: number[] }[] = [];
  for (const { 0: typed, 1: name = "", 2: inTag, 3: inOutput, index: start } of text.matchAll(TAG)) {
    const last = open.at(-1);
    const closes = name === `end${last?.tag.name}`;
    if (!isLive(start) || (!closes && /^(?:raw|comment)$/.test(last?.tag.name ?? ""))) continue;
    const tag: Tag = {
      start,
      end: start + typed.length,
      name,
      rest: (inTag ?? inOutput ?? "").replace(/-$/, "").trim(),
    };
    if (BLOCKS.test(name)) open.push({ tag, parts: [] });
    else if (closes || /^(?:else|elsif|when)$/.test(name)) last?.parts.push(tags.length);
    if (closes && last && open.pop()) last.tag.parts = last.parts;
    tags.push(tag);
  }
  return tags;
}

/** The file that an include names, and each of its parameters with the value as it was typed. */
export function includeOf({
  name: tag,
  rest,
}: Tag): { tag: string; name: string; typed: [string, string][] } | undefined {
  const [opening, name] = /^["']?([^\s"'{]+)["']?(?=\s|$)/.exec(rest) ?? [];
  if (!/^include(?:_relative|_cached)?$/.test(tag) || !opening || !name) return undefined;
  const parameters = rest.slice(opening.length).matchAll(PARAMETER);
  return { tag, name, typed: Array.from(parameters, ([, key = "", value = ""]) => [key, value]) };
}

export function includesNamedIn(text: string): { tag: string; name: string; hasParameters: boolean }[] {
  return (text.includes("include") ? tagsIn(text) : [])
    .flatMap((tag) => includeOf(tag) ?? [])
    .map(({ tag, name, typed }) => ({ tag, name, hasParameters: typed.length > 0 }));
}
