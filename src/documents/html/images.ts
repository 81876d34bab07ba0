import { h } from "hastscript";
import { visit } from "unist-util-visit";
import type { Report } from "../../diagnostics/report.ts";
import { quoted } from "../../diagnostics/words.ts";
import { type Prose, placeOfElement } from "./prose.ts";

/** The browser fetches nothing, so a picture that is not inside the text gives way to its description. */
export function replaceImages({ tree, file }: Prose, report: Report): void {
  visit(tree, "element", (image, index, parent) => {
    if (image.tagName !== "img" || !parent || index === undefined) return;
    const source = String(image.properties.src ?? "");
    if (source.startsWith("data:image/")) return;
    report.warn(
      "image-left-out",
      placeOfElement(file, image),
      `the picture ${quoted(source)} is not printed; its description stands in its place`,
      "The description is the text in square brackets: ![A map of the keep](keep.png).",
    );
    const description = String(image.properties.alt || source.replace(/^.*\//, ""));
    parent.children[index] = h("span.missing-picture", description);
  });
}
