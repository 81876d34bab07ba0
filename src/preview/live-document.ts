import { createHash } from "node:crypto";
import { Fault, Report } from "../diagnostics/report.ts";
import type { Document, DocumentName } from "../documents/registry.ts";
import type { Project } from "../load/open.ts";
import { type DocumentOptions, type Live, makeDocument } from "../operations/build/build.ts";
import { ReadLog } from "../platform/files/read-log.ts";
import { diagnosticOf } from "./messages.ts";
import { PartialPrints } from "./partial-prints.ts";
import type { PersistentBrowser } from "./persistent-browser.ts";
import type { FileVersion } from "./protocol.ts";

interface Output extends FileVersion {
  readonly contents: Uint8Array;
}

function outputOf([name, contents]: [string, Uint8Array]): Output {
  return { name, contents, version: createHash("sha256").update(contents).digest("hex").slice(0, 16) };
}

/** One document in memory: the latest try at it, and the files of the latest that went well. */
export class LiveDocument {
  readonly name: DocumentName;
  readonly partialPrints: PartialPrints | undefined;
  madeFrom: Project | undefined;
  report = new Report();
  files: readonly Output[] = [];
  /** What making it has read from the disk. */
  reads = new ReadLog();

  constructor({ name, printsPartFirst }: Document) {
    this.name = name;
    this.partialPrints = printsPartFirst ? new PartialPrints() : undefined;
  }

  /** It never fails: what goes wrong is in the report. If it is interrupted, the last try stands. */
  async make(
    project: Project,
    options: DocumentOptions,
    browsers: PersistentBrowser,
    onNewPages: () => void,
  ): Promise<void> {
    let report = new Report();
    this.reads = new ReadLog();
    try {
      const files = await browsers.use((browser) => {
        report = new Report();
        const print = async (live?: Live): Promise<Output[] | undefined> => {
          const made = await this.reads.record(() =>
            makeDocument(browser, project, this.name, { ...options, live }, report),
          );
          return report.failed ? undefined : Object.entries(made).map(outputOf);
        };
        return this.partialPrints?.during(print, onNewPages) ?? print();
      });
      this.files = files ?? this.files;
    } catch (error) {
      if (error instanceof Fault && error.diagnostic.code === "interrupted") return;
      report.add(diagnosticOf(error));
    }
    this.madeFrom = project;
    this.report = report;
  }
}
