import { basename, dirname } from "node:path";
import { Fault } from "../../../diagnostics/report.ts";
import { didYouMean, quoted } from "../../../diagnostics/words.ts";
import type { Written } from "../../../engine/ruleset/written.ts";
import { confinedPath } from "../../../platform/files/confine.ts";
import { MB, namesIn } from "../../../platform/files/files.ts";
import { kindOfPath, readBytes, sizeOf } from "../../../platform/files/observe.ts";
import type { PixelCount } from "../../../platform/files/pixels.ts";

/** For all the fonts, pictures and CSS of a look together. Every document carries them. */
const LARGEST_LOOK = 60 * MB;

/** How much a look has read so far. */
export interface Weight {
  bytes: number;
  readonly pixels: PixelCount;
}

export function addWeight(weight: Weight, bytes: number, { place }: Written): void {
  weight.bytes += bytes;
  if (weight.bytes <= LARGEST_LOOK) return;
  const message = `the campaign's styles, fonts and their pictures come to more than ${LARGEST_LOOK / MB} MB`;
  throw new Fault("limit", message, { place, hint: "Use fewer or smaller files." });
}

/** A font or a picture that a campaign's look names. */
export function readOwnBytes(named: Written, weight: Weight): Buffer {
  const { text, place } = named;
  const path = confinedPath(text, place);
  if (kindOfPath(path) !== "file") {
    const message = `there is no file ${quoted(text)}${didYouMean(basename(path), namesIn(dirname(path)))}`;
    const hint = "A path starts from the folder of the file that it is written in.";
    throw new Fault("missing-file", message, { place, hint });
  }
  addWeight(weight, sizeOf(path), named);
  try {
    return readBytes(path);
  } catch (error) {
    const message = `${quoted(text)} cannot be read (${(error as NodeJS.ErrnoException).code})`;
    throw new Fault("unreadable-file", message, { place, hint: "Check that you may open it." });
  }
}
