import { MB } from "./files.ts";

export const LARGEST_SOURCE = 20 * MB;
export const MOST_FILES = 10_000;

/** How much of one source has been taken on. */
export interface Tally {
  files: number;
  bytes: number;
}

export function excessOf({ files, bytes }: Tally): string | undefined {
  if (files > MOST_FILES) return `more than ${MOST_FILES} files`;
  return bytes > LARGEST_SOURCE ? `more than ${LARGEST_SOURCE / MB} MB of text` : undefined;
}
