import { DOCUMENTS } from "../documents/registry.ts";
import type { LiveBuild } from "./live-build.ts";
import type { View } from "./protocol.ts";

/** A browser gives up on a request after five minutes, and does not say why. */
const LONGEST_WAIT_MS = 4 * 60_000;

export type Download = { readonly contents: Uint8Array } | { readonly status: number; readonly why: string };

export const NO_SUCH_FILE = { status: 404, why: "The preview has no such file." };

/** The file as it is with every edit that has been saved, once that is made. It is never an earlier one. */
export function download(build: LiveBuild, name: string, abandoned: AbortSignal): Promise<Download> {
  const document = DOCUMENTS.find(({ files }) => files.includes(name))?.name;
  if (!document) return Promise.resolve(NO_SUCH_FILE);
  build.checkSource();
  const outcomeOf = ({ messages }: View): Download => {
    if (messages.errors > 0)
      return { status: 409, why: `Mend the errors first, or ${name} would lack your last edit.` };
    const contents = build.file(name);
    return contents ? { contents } : NO_SUCH_FILE;
  };
  let unsubscribe = (): void => {};
  let timer: NodeJS.Timeout | undefined;
  return new Promise<Download>((resolve) => {
    const giveUp = (): void => resolve({ status: 503, why: `${name} is still being made. Try again when it is done.` });
    timer = setTimeout(giveUp, LONGEST_WAIT_MS);
    abandoned.addEventListener("abort", giveUp);
    unsubscribe = build.subscribe(document, (view) => {
      if (!view.isBusy) resolve(outcomeOf(view));
    });
  }).finally(() => {
    clearTimeout(timer);
    unsubscribe();
  });
}
