// The made-up book for Typst, with the booklet's paper, fonts, contents, running heads, page references and index.
import { writeFileSync } from "node:fs";

const label = (title) => `<${title.toLowerCase().replaceAll(" ", "-")}>`;
const cells = (texts) => texts.map((text) => `[${text}]`).join(", ");

const PREAMBLE = `#set document(title: "Rules")
#let accent = rgb("#7d2420")
#set text(font: "Alegreya", size: 10.25pt, lang: "en", number-type: "lining", hyphenate: true,
  top-edge: 0.8em, bottom-edge: -0.2em)
#set par(justify: true, leading: 3.25pt, spacing: 8.4pt)
#set page(paper: "a5", margin: (top: 17mm, bottom: 18mm, inside: 17mm, outside: 14mm))
#let cover = page(fill: accent, header: none, numbering: none, align(center + horizon, text(white, 40pt)[*Rules*]))
#cover
#set page(numbering: "1", header: context {
  let before = query(heading.where(level: 1).before(here()))
  if before.len() > 0 { text(8.5pt, font: "Alegreya Sans", strong(before.last().body)) }
})
#show heading: set text(accent)
#show heading.where(level: 1): it => { pagebreak(weak: true); align(center, text(23pt, it)) }
#show heading.where(level: 2): set text(14pt)
#show figure: set block(breakable: true)
#show figure: set text(9.2pt, font: "Alegreya Sans")
#show figure: set par(justify: false, leading: 1.6pt)
#set figure.caption(position: top)
#set table(stroke: none, inset: (x: 3pt, y: 2.3pt), align: left,
  fill: (_, y) => if y == 0 { accent } else if calc.even(y) { rgb("#f5efe5") })
#show table.cell.where(y: 0): set text(white, weight: "bold")
#let see(words, target) = link(target, text(accent)[#words (p.~#context locate(target).page())])
#outline(depth: 2)
#outline(title: "Tables", target: figure.where(kind: table))
`;

const INDEX = `= Index
#set text(8.5pt)
#set par(justify: false)
#columns(3, context for each in query(figure.where(kind: table)).sorted(key: it => it.caption.body.text) [
  #each.caption.body, #link(each.location(), str(each.location().page())) \\
])
#cover
`;

function runText({ text, bold, link }) {
  if (link) return `#see([${link}], ${label(link)});`;
  return bold ? `*${bold}*` : text;
}

const BLOCKS = {
  paragraph: ({ runs }) => runs.map(runText).join(""),
  heading: ({ title }) => `=== ${title}`,
  list: ({ items }) => items.map((item) => `- ${item}`).join("\n"),
  box: ({ title, text }) =>
    `#block(stroke: 0.75pt + gray, inset: 7pt, width: 100%, text(font: "Alegreya Sans")[*${title}* \\ ${text}])`,
  table: ({ caption, head, rows }) =>
    `#figure(caption: [${caption}], table(columns: (auto, ${"1fr, ".repeat(head.length - 1)}),
  table.header(${cells(head)}),\n  ${rows.map(cells).join(",\n  ")}))`,
};

export function writeTypst(chapters, path) {
  const parts = chapters.flatMap(({ title, sections }) => [
    `= ${title}`,
    ...sections.flatMap((section) => [
      `== ${section.title} ${label(section.title)}`,
      ...section.blocks.map((block) => BLOCKS[block.kind](block)),
    ]),
  ]);
  writeFileSync(path, [PREAMBLE, ...parts, INDEX].join("\n\n"));
}
