import { createHash } from "node:crypto";
import { basename, resolve } from "node:path";
import { setImmediate as nextTurn } from "node:timers/promises";
import { asFault, type Diagnostic, Fault, Report } from "../diagnostics/report.ts";
import type { PageRange } from "../documents/booklet/printing/partial-print.ts";
import type { Live } from "../documents/booklet/printing/print.ts";
import type { DocumentName } from "../documents/registry.ts";
import type { Project } from "../load/open.ts";
import { type DocumentOptions, documentsOf, makeDocument } from "../operations/build/build.ts";
import { type Observation, ReadLog } from "../platform/files/read-log.ts";
import { Drafts, type ShownDraft } from "./drafts.ts";
import { type Messages, messagesOf } from "./messages.ts";
import { sourceReader } from "./read-source.ts";
import { WarmBrowser } from "./warm-browser.ts";
import { type SourceWatch, watchSource } from "./watch.ts";

export interface WorkshopOptions extends DocumentOptions {
  /** Hears what was found, each time that the work comes to rest. */
  readonly onReport?: (report: Report) => void;
  /** Hears of each document as it is begun. */
  readonly onMake?: (document: DocumentName) => void;
}

/** All that a page needs to show one document. */
export interface View {
  readonly title: string;
  readonly documents: readonly DocumentName[];
  readonly document: DocumentName;
  readonly isBusy: boolean;
  /** The last good ones. A version changes when the bytes do. */
  readonly files: readonly { readonly name: string; readonly version: string }[];
  /** Newer than some pages of the first file. */
  readonly draft?: ShownDraft;
  readonly messages: Messages;
}

interface Reader {
  readonly wants: string;
  readonly show: (view: View) => void;
}

interface Output {
  readonly name: string;
  readonly version: string;
  readonly contents: Uint8Array;
}

/** The latest try at a document, and the files of the latest that went well. */
interface Made {
  readonly from: Project | undefined;
  readonly report: Report;
  readonly files: readonly Output[];
}

/** Nothing that goes wrong in one build may stop the preview. */
function diagnosticOf(thrown: unknown): Diagnostic {
  const error = asFault(thrown);
  if (error instanceof Fault) return error.diagnostic;
  const message = `something went wrong inside Rulefold: ${error instanceof Error ? error.message : error}`;
  const hint = "This is a fault in Rulefold, not in your files. Please report it.";
  return { severity: "error", code: "internal", message, hint };
}

function outputOf([name, contents]: [string, Uint8Array]): Output {
  return { name, contents, version: createHash("sha256").update(contents).digest("hex").slice(0, 16) };
}

/** Keeps in memory the documents that readers are looking at, and makes them again when the source changes. */
export class Workshop {
  readonly #open: ReturnType<typeof sourceReader>;
  readonly #options: WorkshopOptions;
  readonly #browser = new WarmBrowser();
  readonly #watch: SourceWatch;
  readonly #readers = new Set<Reader>();
  readonly #made = new Map<DocumentName, Made>();
  /** What was read from the disk, since the last change, for the source and for each document. */
  readonly #readLogs = new Map<DocumentName | "source", ReadLog>();
  readonly #drafts = new Map<string, Drafts>([
    ["booklet", new Drafts()],
    ["gm", new Drafts()],
  ]);
  /** These two are from the last time that the source could be read. */
  #title: string;
  #documents: readonly DocumentName[] = [];
  #project: Project | undefined;
  #report = new Report();
  #hasChanged = true;
  #isWorking = false;
  #isClosed = false;

  constructor(source: string, options: WorkshopOptions) {
    this.#open = sourceReader(source);
    this.#options = options;
    this.#title = basename(resolve(source));
    this.#browser.warm();
    this.#watch = watchSource(
      source,
      () => this.#observed(),
      () => {
        this.#hasChanged = true;
        for (const drafts of this.#drafts.values()) drafts.interrupt();
        void this.#work();
      },
    );
    void this.#work();
  }

  /** Shows a document now and after every change, until the function that it gives is called. */
  look(wants: string, show: Reader["show"]): () => void {
    const reader = { wants, show };
    this.#readers.add(reader);
    // A browser that failed may work now, so opening the page again is a way to try again.
    const document = this.#documentOf(reader);
    const made = this.#made.get(document);
    if (made?.report.failed) this.#made.set(document, { ...made, from: undefined });
    show(this.#viewOf(document));
    void this.#work();
    return () => this.#readers.delete(reader);
  }

  /** Says which pages of a document to print first. */
  focus(document: string, pages: PageRange): void {
    const drafts = this.#drafts.get(document);
    if (drafts) drafts.inView = pages;
  }

  /** After this, no view is at rest until it has every edit that has been saved. */
  checkSource(): void {
    this.#watch.check();
  }

  /** From the last print that went well, however old. */
  file(name: string): Output["contents"] | undefined {
    return [...this.#made.values()].flatMap(({ files }) => files).find((file) => file.name === name)?.contents;
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await Promise.all([this.#watch.close(), this.#browser.close()]);
  }

  #observed(): Observation[] {
    if (this.#hasChanged) return [];
    return [...this.#readLogs.values()].flatMap(({ observations }) => observations);
  }

  #documentOf({ wants }: Reader): DocumentName {
    return this.#documents.find((name) => name === wants) ?? "booklet";
  }

  #isStale(document: DocumentName): boolean {
    return this.#project !== undefined && this.#made.get(document)?.from !== this.#project;
  }

  #lookedAt(): DocumentName[] {
    return [...this.#readers].map((reader) => this.#documentOf(reader));
  }

  #reportOn(documents: readonly DocumentName[]): Report {
    const all = new Report();
    const own = this.#project ? documents.flatMap((name) => this.#made.get(name)?.report ?? []) : [];
    for (const { diagnostics } of [this.#report, ...own]) for (const found of diagnostics) all.add(found);
    return all;
  }

  #viewOf(document: DocumentName): View {
    return {
      title: this.#title,
      documents: this.#documents,
      document,
      isBusy: this.#hasChanged || this.#isStale(document),
      files: (this.#made.get(document)?.files ?? []).map(({ name, version }) => ({ name, version })),
      draft: this.#drafts.get(document)?.latest,
      messages: messagesOf(this.#reportOn([document])),
    };
  }

  #showAll(): void {
    for (const reader of this.#readers) reader.show(this.#viewOf(this.#documentOf(reader)));
  }

  /** One thing at a time. However many edits come meanwhile, they lead to one more reading. */
  async #work(): Promise<void> {
    if (this.#isWorking) return;
    this.#isWorking = true;
    while (!this.#isClosed) {
      this.#showAll();
      // The news leaves before the next step holds up the thread.
      await nextTurn();
      const stale = this.#lookedAt().find((name) => this.#isStale(name));
      if (this.#hasChanged) this.#read();
      else if (stale && this.#project) await this.#make(stale, this.#project);
      else break;
    }
    this.#isWorking = false;
    if (this.#isClosed) return;
    this.#watch.follow();
    this.#options.onReport?.(this.#reportOn(this.#lookedAt()));
  }

  #read(): void {
    const report = new Report();
    const log = new ReadLog();
    this.#readLogs.clear();
    this.#readLogs.set("source", log);
    let project: Project | undefined;
    try {
      project = log.record(() => this.#open(report));
    } catch (error) {
      report.add(diagnosticOf(error));
    }
    this.#hasChanged = false;
    this.#project = project;
    this.#report = report;
    // The first print may be long, and edits come meanwhile.
    if (this.#made.size === 0) this.#watch.follow();
    if (!project) return;
    const { source } = project;
    this.#title = source.kind === "campaign" ? source.campaign.presentation.title : source.name;
    this.#documents = documentsOf(project).map(({ name }) => name);
    for (const name of this.#made.keys()) if (!this.#documents.includes(name)) this.#made.delete(name);
  }

  async #make(document: DocumentName, project: Project): Promise<void> {
    this.#options.onMake?.(document);
    let report = new Report();
    let files = this.#made.get(document)?.files ?? [];
    const log = new ReadLog();
    this.#readLogs.set(document, log);
    try {
      const fresh = await this.#browser.use((browser) => {
        report = new Report();
        const print = async (live?: Live): Promise<Output[] | undefined> => {
          const made = await log.record(() =>
            makeDocument(browser, project, document, { ...this.#options, live }, report),
          );
          return report.failed ? undefined : Object.entries(made).map(outputOf);
        };
        return this.#drafts.get(document)?.during(print, () => this.#showAll()) ?? print();
      });
      files = fresh ?? files;
    } catch (error) {
      if (error instanceof Fault && error.diagnostic.code === "interrupted") return;
      report.add(diagnosticOf(error));
    }
    this.#made.set(document, { from: project, report, files });
  }
}
