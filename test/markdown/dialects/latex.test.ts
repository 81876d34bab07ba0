import { expect, test } from "vitest";
import { Report } from "../../../src/diagnostics/report.ts";
import { parseMarkdown } from "../../../src/markdown/parse.ts";
import { treeFor } from "../../../src/markdown/secrets/edition.ts";
import { read } from "../../support/dialects.ts";

test.each([
  ["Fear\\index{Saves!fear@\\emph{fear}|textbf}.", 'p(Fear<dfn title="Saves, fear"></dfn>.)'],
  ["## Oil\\label{sec:oil}", 'h2(Oil<a id="sec-oil"></a>)'],
  [
    "On page~\\pageref{sec:oil}, in Table \\ref{t} or \\ref{u}",
    "p(On link[#sec-oil](page), in Table link[#t](??) or link[#u](??))",
  ],
  ["\\emph{a} \\textbf{b:} c\\textit{d}", "p(i(a) b(b:) c<em>d</em>)"],
  ["\\lettrine[lines=2]{O}{nce} more\\ldots{}", "p(Once more…)"],
  ["A\\footnote{B \\emph{c}}", "p(AfootnoteReference()) footnoteDefinition(p(B i(c)))"],
  ["`\\emph{a}`{=latex} `\\emph{b}`", "p(i(a) code(\\emph{b}))"],
  ["In D:\\My Games\\small\\item and\\or notes\\large.txt", "p(In D:\\My Games\\small\\item and\\or notes\\large.txt)"],
  [
    "\\emph{a} 50% d% 5 % \\textbf{9}% (%) 7\\% %TEMP% [b](c%20d)",
    "p(i(a) 50% d% 5 % b(9)% (%) 7% %TEMP% link[c%20d](b))",
  ],
  ["| \\emph{a} | % |\n|-|-|", "table(tr(td(i(a)) td(%)))"],
  ["a % b", "p(a % b)"],
  ["\\\\emph{a} \\* \\[b\\]", "p(\\emph{a} * [b])"],
])("%j needs no warning", (text, sketch) => {
  expect(read(text)).toMatchObject({ sketch, messages: [] });
});

test.each([
  ["\\textcolor{red}{Hot} \\spell{Sleep} {\\Large big}", "p(Hot Sleep big)"],
  ["\\newcommand{\\hp}[1]{\\textbf{#1}}\n\\vspace*{2em}\nA", "p(A)"],
  ["\\begin{multicols}{2}\n    A\n\\end{multicols}", "p(A)"],
  ["\\begin{itemize}\n  \\item A\n  \\item B\n\\end{itemize}", "list(li(p(A)) li(p(B)))"],
  ["\\begin{tikzpicture}\n\\draw (0,0);\n\\end{tikzpicture}\n\nA", "p(A)"],
  ["```{=latex}\n\\hrule\n```\n\nA", "p(A)"],
  ["\\begin{tcolorbox}[colback=red,\n  title={Rope, 50 ft}]\nA\n\\end{tcolorbox}", "p(b(Rope, 50 ft)⏎A)"],
  ["\\textbf{Hi} % note\nthere", "p(b(Hi)\nthere)"],
  ["\\begin{center}\nA% note\n% note\nB 5% c\n\\end{center}", "p(A\nB 5% c)"],
  ["\\newpage % note\n\nA", "thematicBreak() p(A)"],
  ["% note\n\n\\emph{a}", "p(i(a))"],
  ["\\selectfont\n\nA", "p(A)"],
])("%j keeps its words, with one warning", (text, sketch) => {
  expect(read(text)).toMatchObject({ sketch, messages: ["1 latex-left-out"] });
});

test("the one warning gives the other lines", () => {
  const report = new Report();
  parseMarkdown({ path: "a.md", text: "A\n\\vspace{1em}\n\n```{=latex}\nb\n```\n\n\\noindent C" }, report);
  expect(report.diagnostics).toMatchObject([{ place: { line: 2 }, message: expect.stringContaining("lines 4 and 8") }]);
});

test("mathematics and page breaks are not its business", () => {
  const { messages } = read("$\\sqrt{2}$ and $$\\binom{a}{b}$$\n\n\\clearpage\n\n\\noindent");
  expect(messages.filter((message) => message.includes("latex"))).toEqual(["5 latex-left-out"]);
});

test.each([
  "\\gmnote{Spy}",
  "\\begin{dmonly}\nA\n\nSpy\n\\end{dmonly}",
  "\\begin{tcolorbox}[title=GM only]\nA\n\nSpy\n\\end{tcolorbox}",
  "\\begin{mdframed}[linewidth=1,\n frametitle={\\textbf{GM only}: him}]\nSpy\n\\end{mdframed}",
  "\\begin{DndSidebar}[float=!t] {DM's Notes}\nSpy\n\\end{DndSidebar}",
  "\\sidebar{GM notes}{Spy}",
  "\\gmnote{a % b} \\gmnote{Spy}",
  "\\begin{gmonly}\nA\n% \\end{gmonly}\nSpy\n\\end{gmonly}",
  "A \\ifgm Spy \\fi",
  "\\begin{comment}\nSpy\n\\end{comment}",
  "\\textbf{GM only:} Spy",
  "[!gm] A\n\\vspace{1em}\nSpy",
  "## GM only\\label{a}\n\nSpy",
])("the players do not have %j", (text) => {
  const players = JSON.stringify(
    treeFor("players", parseMarkdown({ path: "a.md", text: `${text}\n\n# Open` }, new Report())),
  );
  expect(players).not.toContain("Spy");
  expect(players).toContain("Open");
});

test("a box's title is only a title in a file that is for the players", () => {
  const text = "\\begin{box}{GM notes}\nA\n\\end{box}";
  expect(read(text).messages).toContain("1 maybe-secret");
  expect(read(`---\naudience: players\n---\n${text}`).sketch).toBe("p(b(GM notes)⏎A)");
});
