import { createHash } from "node:crypto";
import { createRequire } from "node:module";
import { join } from "node:path";
import type { Place, SourceFile } from "../../diagnostics/place.ts";
import { type Diagnostic, Fault } from "../../diagnostics/report.ts";
import { quoted } from "../../diagnostics/words.ts";
import { readCache, writeCache } from "../../platform/cache/cache.ts";
import type { CacheKey } from "../../platform/cache/store.ts";
import { MB, readFileBytes, readSourceFile, shownPath } from "../../platform/files/files.ts";
import { packageRoot } from "../../platform/files/package-paths.ts";
import { howToSave, isWordFile } from "../../platform/files/word-processors.ts";

type Converted = Pick<SourceFile, "text" | "conversion">;
type Refusal = Omit<Diagnostic, "severity">;

const LARGEST_WORD_FILE = 100 * MB;
const LONGEST_WAIT_MS = 120_000;
/** How Office's older files start. A .docx with a password is wrapped in one. */
const OLD_OFFICE = "d0cf11e0";

const DAMAGED: Refusal = {
  code: "bad-word-file",
  message: "is damaged, or is not a Word document",
  hint: "Open it in the program that made it, and save or download it again as a Word document (.docx).",
};
const LOCKED: Refusal = {
  code: "bad-word-file",
  message: "has a password, or is in Word's old format",
  hint: "Open it in Word, and save a copy as a Word document (.docx) with no password.",
};
const TOO_MUCH: Refusal = {
  code: "limit",
  message: "takes too much time or memory to read",
  hint: "Split it into several files.",
};

declare const BUNDLED_FROM: string | undefined;
const CONVERTER =
  typeof BUNDLED_FROM === "string"
    ? [join("dist", "converter.js")]
    : ["--import", "tsx", join("src", "load", "word", "converter.ts")];

/** Mammoth works with promises and a source is read without them, so it runs in another process, which also bounds it. */
function converted(bytes: Buffer, isAlone: boolean): Converted | Refusal {
  if (bytes.toString("hex", 0, 4) === OLD_OFFICE) return LOCKED;
  // Few sources have a Word file, so the others do not wait for this module.
  const { spawnSync }: typeof import("node:child_process") = createRequire(import.meta.url)("node:child_process");
  const { stdout, stderr, status, signal } = spawnSync(
    process.execPath,
    ["--max-old-space-size=2048", ...CONVERTER, ...(isAlone ? ["alone"] : [])],
    { cwd: packageRoot, input: bytes, timeout: LONGEST_WAIT_MS, maxBuffer: 400 * MB, windowsHide: true },
  );
  if (signal || /heap/.test(String(stderr))) return TOO_MUCH;
  if (status !== 0) throw new Error(`The reader of Word files did not run: ${stderr}`);
  const answer = JSON.parse(stdout.toString());
  return "text" in answer ? answer : (answer.fault ?? DAMAGED);
}

/** As `readSourceFile`, but a Word document is read too, as Markdown. One with no `root` is a book by itself. */
export function readNoteFile(path: string, askedAt?: Place, root?: string): SourceFile {
  const refuse = ({ code, message, hint }: Refusal): Fault =>
    new Fault(code, `${quoted(shownPath(path))} ${message}`, { hint, place: askedAt });
  const hint = howToSave(path);
  if (hint) throw refuse({ code: "not-text", message: "is in a format that cannot be printed", hint });
  if (!isWordFile(path)) return readSourceFile(path, askedAt, root);
  const bytes = readFileBytes(path, LARGEST_WORD_FILE, askedAt, root);
  const isAlone = root === undefined;
  const key: CacheKey = ["word", createHash("sha256").update(bytes).digest("hex"), String(isAlone)];
  const known = readCache<Converted>(key);
  const result = known ?? converted(bytes, isAlone);
  if ("code" in result) throw refuse(result);
  if (!known) writeCache(key, result);
  return { ...result, path: shownPath(path), root };
}
