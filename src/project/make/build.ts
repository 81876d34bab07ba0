import type { Browser } from "puppeteer-core";
import { withBrowser } from "../../browser/launch.ts";
import { Fault, type Report } from "../../diagnostics/report.ts";
import { listed } from "../../diagnostics/words.ts";
import type { Book } from "../../documents/book.ts";
import { coverFor } from "../../documents/booklet/edition.ts";
import type { Ink, Look, Theme } from "../../documents/look.ts";
import { DEFAULT_PAPER, type Paper } from "../../documents/paper.ts";
import { blameTemplates, lookOf, paperOf } from "../design/look.ts";
import { type Contents, stamped } from "../disk/stamp.ts";
import { bookOf } from "../read/book.ts";
import type { Project } from "../read/open.ts";
import { type Live, printBooklet } from "./booklet/print.ts";
import { DOCUMENT_NAMES, type DocumentName, FILES_OF, NO_SHEET } from "./document-names.ts";
import type { PrintOptions } from "./print.ts";
import { checkNamesFolder, type Documents, type Written, writeDocuments } from "./write-documents.ts";

export interface BuildOptions extends PrintOptions {
  readonly out: string;
  /** These three are the campaign's, unless given. Each document has its own default paper. */
  readonly paper?: Paper;
  readonly theme?: Theme;
  readonly ink?: Ink;
  readonly only?: readonly DocumentName[];
  /** What the roster's secrets are rolled from; the user's own, unless given. */
  readonly gmSeed?: string;
}

/** The options that shape a document, wherever it goes. */
export type DocumentOptions = Omit<BuildOptions, "out" | "only">;

type LiveOptions = DocumentOptions & { readonly live?: Live };

interface Job {
  readonly project: Project;
  readonly options: LiveOptions & { readonly look: Look };
  readonly browser: Browser;
  readonly report: Report;
  /** These are made once, however many documents need them. */
  readonly book: () => Book;
  readonly booklet: () => Promise<Uint8Array>;
}

interface Maker {
  /** The folders of templates that it is made from. */
  readonly templates?: readonly string[];
  /** Why this source cannot have the document, if it cannot. */
  readonly lacks?: (project: Project) => string | undefined;
  /** The files, by name. */
  readonly make: (job: Job) => Promise<Record<string, Contents>>;
}

const lacksSheet: Maker["lacks"] = ({ ruleset }) => (ruleset.sheet ? undefined : NO_SHEET);

/** Most load their code only when they run, so a booklet does not wait for what makes forms. */
const MAKERS: Record<DocumentName, Maker> = {
  booklet: {
    templates: ["booklet"],
    make: async ({ booklet }) => ({ "booklet.pdf": await booklet() }),
  },
  print: {
    templates: ["booklet"],
    make: async ({ book, booklet, options }) => {
      const [pdf, { printFiles }] = [await booklet(), await import("./print.ts")];
      return printFiles(pdf, coverFor("players", book()), options.paper ?? DEFAULT_PAPER, options);
    },
  },
  gm: {
    templates: ["booklet"],
    make: async ({ browser, book, options: { paper = DEFAULT_PAPER, look, live }, report }) => ({
      "booklet-gm.pdf": await printBooklet(browser, book(), { paper, look, live, edition: "gm" }, report),
    }),
  },
  screen: {
    templates: ["screen"],
    lacks: ({ ruleset }) => (ruleset.selection.game ? undefined : "it has no base game"),
    make: async ({ browser, project, options, report }) =>
      (await import("./screen.ts")).printScreenFiles(browser, project, options, report),
  },
  sheet: {
    templates: ["sheet"],
    lacks: lacksSheet,
    make: async ({ browser, project, options, report }) => {
      const { printSheets } = await import("./party.ts");
      return {
        "sheet.pdf": await printSheets(project, [], { paper: options.paper, look: options.look, browser }, report),
      };
    },
  },
  pregens: {
    templates: ["sheet", "roster"],
    lacks: lacksSheet,
    make: async ({ browser, project, options, report }) =>
      (await import("./party.ts")).printParty(browser, project, options, report),
  },
  web: {
    templates: ["sheet"],
    lacks: lacksSheet,
    make: async ({ browser, project, options, report }) => ({
      "characters.html": await (await import("./web.ts")).charactersPage(project, { ...options, browser }, report),
    }),
  },
};

/** The documents that this source can have. */
export function documentsOf(project: Project): DocumentName[] {
  return DOCUMENT_NAMES.filter((name) => !MAKERS[name].lacks?.(project));
}

async function filesLacking(project: Project): Promise<string[]> {
  const lacking = DOCUMENT_NAMES.filter((name) => MAKERS[name].lacks?.(project)).flatMap((name) => FILES_OF[name]);
  if (lacking.includes("summary.pdf") || (await import("./screen.ts")).hasSummary(project)) return lacking;
  return [...lacking, "summary.pdf"];
}

function chosenDocuments(project: Project, only: BuildOptions["only"]): DocumentName[] {
  const possible = documentsOf(project);
  for (const name of only ?? []) {
    const reason = MAKERS[name].lacks?.(project);
    if (reason)
      throw new Fault("no-such-document", `there can be no ${name}: ${reason}`, {
        hint: `This source gives ${listed(possible)}.`,
      });
  }
  return possible.filter((name) => !only || only.includes(name));
}

function once<T>(make: () => T): () => T {
  let made: T | undefined;
  return () => {
    made ??= make();
    return made;
  };
}

/** The options, with what they leave open taken from the campaign. */
function settled({ source }: Project, options: LiveOptions, report: Report): Job["options"] {
  const own = lookOf(source, report);
  const look = { ...own, theme: options.theme ?? own.theme, ink: options.ink ?? own.ink };
  const paper = paperOf(source, report);
  return { ...options, look, paper: options.paper ?? paper };
}

function jobOf(project: Project, options: Job["options"], browser: Browser, report: Report): Job {
  const { paper = DEFAULT_PAPER, look, live } = options;
  const book = once(() => bookOf(project, report));
  const booklet = once(() => printBooklet(browser, book(), { paper, look, live }, report));
  return { project, options, browser, report, book, booklet };
}

async function make(maker: Maker, job: Job): Promise<Record<string, Uint8Array>> {
  try {
    const files = Object.entries(await maker.make(job));
    return Object.fromEntries(files.map(([name, contents]) => [name, stamped(name, contents, "build")]));
  } catch (error) {
    throw job.browser.connected
      ? blameTemplates(error, job.project.source, job.options.look, maker.templates ?? [])
      : error;
  }
}

/** One of `documentsOf(project)`, in memory, with the caller's browser. The files are good only if the report is. */
export async function makeDocument(
  browser: Browser,
  project: Project,
  name: DocumentName,
  options: LiveOptions,
  report: Report,
): Promise<Record<string, Uint8Array>> {
  const chosen = settled(project, options, report);
  return report.failed ? {} : make(MAKERS[name], jobOf(project, chosen, browser, report));
}

export type OnStart = (document: DocumentName, at: number, count: number) => void;

/**
 * Finds what is wrong with the options or the look, which needs no browser. Unless the report then has an error, it
 * gives the work of making every document in memory. The files are good only if the report still is.
 */
export function planBuild(
  project: Project,
  options: Omit<BuildOptions, "out">,
  report: Report,
  onStart?: OnStart,
): ((browser: Browser) => Promise<Documents>) | undefined {
  const documents = chosenDocuments(project, options.only);
  const chosen = settled(project, options, report);
  if (report.failed) return undefined;
  return async (browser) => {
    const job = jobOf(project, chosen, browser, report);
    const files = new Map<string, Uint8Array>();
    for (const [at, document] of documents.entries()) {
      onStart?.(document, at, documents.length);
      for (const [name, content] of Object.entries(await make(MAKERS[document], job))) files.set(name, content);
    }
    return { files, lacking: await filesLacking(project) };
  };
}

/** Makes every document before it writes any, so a failure leaves the previous output as it was. */
export async function buildProject(
  project: Project,
  options: BuildOptions,
  report: Report,
): Promise<Written | undefined> {
  checkNamesFolder(options.out);
  const plan = planBuild(project, options, report);
  const documents = plan && (await withBrowser(plan));
  return documents && !report.failed ? writeDocuments(options.out, documents, report) : undefined;
}
