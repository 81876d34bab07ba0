import { statSync } from "node:fs";
import { basename, dirname, resolve } from "node:path";
import { type FSWatcher, watch } from "chokidar";
import { Report } from "../../diagnostics/report.ts";
import { asSaved, isOnAnotherComputer, pathFrom } from "../../project/disk/confine.ts";
import { readSourceFile } from "../../project/disk/files.ts";
import { kindOfPath, realPath } from "../../project/disk/observe.ts";
import { campaignFileIn, DEEPEST_FOLDER } from "../../project/disk/search.ts";
import { LONGEST_LINEAGE } from "../../project/read/campaign.ts";
import { readCampaignFile } from "../../source/campaign-file.ts";

/** What a source is made of. No document, cache entry or editor's spare copy has one of these endings. */
const SOURCE_FILE = /\.(?:md|markdown|txt|ya?ml|[ct]sv|css|hbs|png|jpe?g|gif|webp|svg|[ot]tf|woff2?)$/i;
const NEVER_READ = /^\.|^node_modules$/;
/** A lone file may sit in a home folder, so its pictures and embeds are followed only this far down. */
const LONE_DEPTH = 2;
/** Longer than the 50 ms for which chokidar drops a file's further changes, so that the last of them is read. */
const QUIET_MS = 70;
const SURVEY_MS = 1000;

interface Root {
  readonly folder: string;
  readonly depth: number;
  /** A watch stays with a folder that is moved or deleted, and misses the one that takes its name. */
  readonly identity: string;
}

function rootAt(folder: string, depth: number): Root[] {
  try {
    return [{ folder: realPath(resolve(folder)), depth, identity: String(statSync(folder).ino) }];
  } catch {
    return [];
  }
}

function campaignAt(path: string): string | undefined {
  const kind = kindOfPath(path);
  return kind === "folder" ? campaignFileIn(path) : kind && /\.ya?ml$/i.test(path) ? path : undefined;
}

function parentOf(campaign: string): string | undefined {
  const quiet = new Report();
  const named = quiet.attempt(() => readCampaignFile(readSourceFile(campaign), quiet))?.extends;
  const path = named && pathFrom(named.place.file, named.text);
  return path && !isOnAnotherComputer(campaign, path) ? campaignAt(path) : undefined;
}

/** The folders of a source and of the campaigns that it extends. They are found even when it does not load. */
function rootsOf(typed: string): Root[] {
  const source = asSaved(typed);
  let campaign = campaignAt(source);
  if (!campaign)
    return kindOfPath(source) === "file" ? rootAt(dirname(source), LONE_DEPTH) : rootAt(source, DEEPEST_FOLDER);
  const folders = new Set<string>();
  for (let count = 0; campaign && count <= LONGEST_LINEAGE; count++) {
    folders.add(dirname(resolve(campaign)));
    campaign = parentOf(campaign);
  }
  return [...folders].flatMap((folder) => rootAt(folder, DEEPEST_FOLDER));
}

export interface SourceWatch {
  /** Brings the watch up to date. No change after this is missed, so it comes before each reading of the source. */
  follow(): Promise<void>;
  /** Warns if some changes will not be seen. */
  warn(report: Report): void;
  close(): Promise<void>;
}

/** Calls `onChange` once for each burst of changes to a source's files. */
export function watchSource(source: string, onChange: () => void): SourceWatch {
  let watchers: FSWatcher[] = [];
  let watched = "";
  let trouble: string | undefined;
  let quiet: NodeJS.Timeout | undefined;
  let isClosed = false;

  function start({ folder, depth }: Root): FSWatcher {
    return watch(folder, {
      depth,
      ignoreInitial: true,
      followSymlinks: false,
      ignorePermissionErrors: true,
      ignored: (path, stats) =>
        resolve(path) !== folder &&
        (NEVER_READ.test(basename(path)) || (stats !== undefined && !stats.isDirectory() && !SOURCE_FILE.test(path))),
    })
      .on("all", (event, path) => {
        if (event.endsWith("Dir") || !SOURCE_FILE.test(path)) return;
        clearTimeout(quiet);
        quiet = setTimeout(onChange, QUIET_MS);
      })
      .on("error", (error) => {
        trouble = (error as NodeJS.ErrnoException).code ?? String(error);
      });
  }

  const stop = (): Promise<unknown> => Promise.all(watchers.splice(0).map((watcher) => watcher.close()));
  const survey = setInterval(() => {
    if (watched && JSON.stringify(rootsOf(source)) !== watched) onChange();
  }, SURVEY_MS);

  return {
    async follow(): Promise<void> {
      const roots = rootsOf(source);
      if (JSON.stringify(roots) === watched) return;
      watched = JSON.stringify(roots);
      await stop();
      if (isClosed) return;
      trouble = undefined;
      watchers = roots.map(start);
      await Promise.all(watchers.map((watcher) => new Promise<void>((ready) => watcher.once("ready", ready))));
    },
    warn(report: Report): void {
      if (!trouble) return;
      const message = `some files cannot be watched (${trouble}), so changes to them will not show`;
      report.warn("cannot-watch", undefined, message, "Keep your rules in a folder of their own, and serve that.");
    },
    async close(): Promise<void> {
      isClosed = true;
      clearInterval(survey);
      clearTimeout(quiet);
      await stop();
    },
  };
}
