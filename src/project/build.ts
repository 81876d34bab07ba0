import type { Browser } from "puppeteer-core";
import { withBrowser } from "../browser/launch.ts";
import { Fault, type Report } from "../diagnostics/report.ts";
import { listed } from "../diagnostics/words.ts";
import type { Book } from "../documents/book.ts";
import type { Paper } from "../documents/paper.ts";
import { plainBook } from "../documents/plain-book.ts";
import { campaignBook } from "../documents/rules/campaign-book.ts";
import { printBooklet } from "./booklet.ts";
import type { DocumentName } from "./document-names.ts";
import type { Project } from "./open.ts";
import { writeOutputs } from "./output.ts";
import { printParty, printSheets } from "./party.ts";
import { NO_SHEET } from "./sheet.ts";

export interface BuildOptions {
  readonly out: string;
  /** Each document has its own default. */
  readonly paper?: Paper;
  readonly only?: readonly DocumentName[];
  /** What the roster's secrets are rolled from; the user's own, unless given. */
  readonly gmSeed?: string;
}

interface Job {
  readonly project: Project;
  readonly options: BuildOptions;
  readonly browser: Browser;
  readonly report: Report;
}

interface Maker {
  /** Why this source cannot have the document, if it cannot. */
  readonly lacks?: (project: Project) => string | undefined;
  /** The files, by name. */
  readonly make: (job: Job) => Promise<Record<string, Uint8Array | string>>;
}

function bookOf(project: Project): Book {
  const { source } = project;
  return source.kind === "plain"
    ? plainBook([...source.passages], source.name)
    : campaignBook(source.campaign, project);
}

const lacksSheet: Maker["lacks"] = ({ ruleset }) => (ruleset.sheet ? undefined : NO_SHEET);

const MAKERS: Record<DocumentName, Maker> = {
  booklet: {
    make: async ({ browser, project, options, report }) => ({
      "booklet.pdf": await printBooklet(browser, bookOf(project), { paper: options.paper ?? "a5" }, report),
    }),
  },
  sheet: {
    lacks: lacksSheet,
    make: async ({ browser, project, options, report }) => ({
      "sheet.pdf": await printSheets(project, [], { paper: options.paper, browser }, report),
    }),
  },
  pregens: {
    lacks: lacksSheet,
    make: ({ browser, project, options, report }) => printParty(browser, project, options, report),
  },
};

function chosenMakers(project: Project, only: BuildOptions["only"]): Maker[] {
  const possible = (Object.keys(MAKERS) as DocumentName[]).filter((name) => !MAKERS[name].lacks?.(project));
  for (const name of only ?? []) {
    const reason = MAKERS[name].lacks?.(project);
    if (reason)
      throw new Fault("no-such-document", `there can be no ${name}: ${reason}`, {
        hint: `This source gives ${listed(possible)}.`,
      });
  }
  return possible.filter((name) => !only || only.includes(name)).map((name) => MAKERS[name]);
}

/** Makes every document before it writes any, so a failure leaves the previous output as it was. Gives the files' names. */
export async function buildProject(project: Project, options: BuildOptions, report: Report): Promise<string[]> {
  const makers = chosenMakers(project, options.only);
  const files = new Map<string, Uint8Array | string>();
  await withBrowser(async (browser) => {
    for (const maker of makers) {
      for (const [name, content] of Object.entries(await maker.make({ project, options, browser, report })))
        files.set(name, content);
    }
  });
  if (report.failed) return [];
  await writeOutputs(options.out, files);
  return [...files.keys()];
}
