import { Fault } from "../../diagnostics/report.ts";

const IN_USE = "Close it if it is open in a PDF viewer or another program";
const NOT_A_FOLDER = ["a file stands where a folder is needed", "Move that file"] as const;
const FULL = ["the disk is full", "Make some room"] as const;

/** By the system's code, or by one of our own. */
const CAUSES: Readonly<Record<string, readonly [cause: string, remedy: string]>> = {
  EACCES: ["you do not have permission", "Change the folder's permissions"],
  EPERM: ["it is in use or protected", IN_USE],
  EBUSY: ["another program is using it", IN_USE],
  EROFS: ["the disk is read-only", "Make it writable"],
  ENOSPC: FULL,
  EDQUOT: FULL,
  EFBIG: ["the file is larger than this disk or account allows", "Make some room"],
  ENOENT: ["no folder can be made there", "Check that the drive is connected"],
  EEXIST: NOT_A_FOLDER,
  ENOTDIR: NOT_A_FOLDER,
  EISDIR: ["a folder has that name", "Move that folder"],
  ENAMETOOLONG: ["the name is too long", "Shorten it"],
  ELOOP: ["a link on the way leads back to itself", "Remove that link"],
  READ_ONLY: ["the file that is there is read-only", "Move it or make it writable"],
  NOT_A_FILE: ["a device or a pipe has that name", "Move it"],
  ELOCKED: ["another Rulefold is still writing in that folder", "Try again when it has finished"],
};

/** An error like the system's own, for a write that Rulefold refuses. */
export function refusal(code: "EISDIR" | "READ_ONLY" | "NOT_A_FILE"): Error {
  return Object.assign(new Error(code), { code });
}

function explained(error: unknown): readonly [cause: string, remedy: string] {
  const { code = "", message } = error as NodeJS.ErrnoException;
  return CAUSES[code] ?? [message, "Try again"];
}

export function causeOf(error: unknown): string {
  return explained(error)[0];
}

/** `otherwise` is a second remedy, such as "choose another folder". */
export function writeFault(path: string, error: unknown, otherwise?: string): Fault {
  const [cause, remedy] = explained(error);
  const hint = otherwise ? `${remedy}, or ${otherwise}.` : `${remedy}.`;
  return new Fault("cannot-write", `cannot write ${path}: ${cause}`, { hint });
}
