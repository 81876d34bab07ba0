import type { Root } from "mdast";

/** Read without a YAML parser, so that a slip elsewhere in the front matter cannot make a secret public. */
const FOR_THE_GM = /^["']?audience["']?[ \t]*:[\s[-]*["']?(?:gm|dm|referee|game ?master)\b(?!.*players)/im;

/** Whether the front matter says `audience: gm`. */
export function isForGm({ children: [first] }: Root): boolean {
  return first?.type === "yaml" && FOR_THE_GM.test(first.value);
}
