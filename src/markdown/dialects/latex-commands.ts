const names = (list: string): ReadonlySet<string> => new Set(list.trim().split(/\s+/));

/** What goes before and after the words of a command. */
export const WRAPPERS: ReadonlyMap<string, readonly [string, string]> = new Map([
  ["emph", ["<em>", "</em>"]],
  ["textit", ["<em>", "</em>"]],
  ["textsl", ["<em>", "</em>"]],
  ["textbf", ["<strong>", "</strong>"]],
  ["texttt", ["<code>", "</code>"]],
  ["underline", ["<u>", "</u>"]],
  ["sout", ["<s>", "</s>"]],
  ["textsuperscript", ["<sup>", "</sup>"]],
  ["textsubscript", ["<sub>", "</sub>"]],
  ["enquote", ["“", "”"]],
  ["footnote", ["^[", "]"]],
  ["url", ["<", ">"]],
  ["includegraphics", ["![](", ")"]],
  ...[...names("textsc textrm textsf textup textnormal text mbox")].map(
    (name) => [name, ["", ""]] as [string, [string, string]],
  ),
]);

export const HEADINGS: readonly string[] = ["chapter", "section", "subsection", "subsubsection", "paragraph"];

export const SYMBOLS: ReadonlyMap<string, string> = new Map(
  Object.entries({
    ...{ ldots: "…", dots: "…", textellipsis: "…", textemdash: "—", textendash: "–", textbullet: "•", textdegree: "°" },
    ...{
      times: "×",
      texttimes: "×",
      pm: "±",
      dag: "†",
      ddag: "‡",
      S: "§",
      copyright: "©",
      pounds: "£",
      checkmark: "✓",
    },
    ...{ LaTeX: "LaTeX", TeX: "TeX", textbackslash: "&#92;", newline: "<br>", linebreak: "<br>" },
    ...{ quad: " ", qquad: " ", hfill: " ", dotfill: " … ", cleardoublepage: "\\clearpage" },
    // The booklet makes these for itself.
    ...{ maketitle: "", makeindex: "", printindex: "", listoftables: "" },
  }),
);

/** These take no words, and are known for commands even where nothing else shows a file to have LaTeX in it. */
export const SWITCHES: ReadonlySet<string> = names(`
  noindent indent par centering raggedright raggedleft smallskip medskip bigskip vfill onecolumn twocolumn appendix today
  frontmatter mainmatter backmatter tiny scriptsize footnotesize small normalsize large Large LARGE huge Huge bfseries
  itshape scshape bf it em sc hline hrule hrulefill nopagebreak phantomsection protect sloppy listoffigures item`);

/** What these take in braces is not for the reader. */
export const SETTINGS: ReadonlySet<string> = names(`
  vspace hspace setlength addtolength setcounter addtocounter stepcounter newcommand renewcommand providecommand def let
  newenvironment renewenvironment usepackage documentclass pagestyle thispagestyle pagenumbering geometry newgeometry color
  pagecolor definecolor fontsize fontfamily setmainfont input include addcontentsline markboth markright rule needspace
  enlargethispage hyphenation hypersetup graphicspath phantom hphantom vphantom todo comment ignore cite nocite bibliography
  bibliographystyle fancyhead fancyfoot rowcolors linespread captionsetup titleformat`);

/** Only the last thing that these take is for the reader. */
export const WORDS_LAST: ReadonlySet<string> = names(
  "textcolor colorbox fcolorbox parbox raisebox scalebox resizebox rotatebox multicolumn foreignlanguage hypertarget",
);

/** Environments that hold no prose. */
export const UNREADABLE =
  /^(?:tabular[xy]?|longtable|array|DndTable|tikzpicture|picture|comment|equation|align|gather|multline|displaymath|filecontents)\*?$/;
