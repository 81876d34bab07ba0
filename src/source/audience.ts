import type { Root } from "mdast";
import type { SourceFile } from "../diagnostics/place.ts";
import type { Passage } from "./markdown/nodes.ts";

/** Read without a YAML parser, so that a slip elsewhere in the front matter cannot make a secret public. */
const FOR_THE_GM = /^["']?audience["']?[ \t]*[:=][\s[-]*["']?(?:gm|dm|referee|game ?master)\b(?!.*players)/im;

const FRONT_MATTER = [
  /^\s*---[ \t]*\r?\n(.*?)\n(?:---|\.\.\.[ \t]*(?:\r?\n|$))/s,
  /^\s*\+\+\+[ \t]*\r?\n(.*?)\n\+\+\+/s,
  /^\s*```metadata[ \t]*\r?\n(.*?)\n```/s,
];

/** Whether the front matter says `audience: gm`. */
export function isForGm({ children: [first] }: Root): boolean {
  return first?.type === "yaml" && FOR_THE_GM.test(first.value);
}

export function isSecretFile({ text }: SourceFile): boolean {
  return FRONT_MATTER.some((fenced) => FOR_THE_GM.test(fenced.exec(text)?.[1] ?? ""));
}

/** A part of a file may have been cut from its front matter. */
export function isSecretPassage({ file, tree }: Passage): boolean {
  return isForGm(tree) || isSecretFile(file);
}
