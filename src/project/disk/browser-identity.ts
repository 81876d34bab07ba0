import { realpathSync, statSync } from "node:fs";
import { findBrowser } from "../../browser/find.ts";

/** For the key of anything printed: which browser would print it, found without starting it. Empty if there is none. */
export function browserIdentity(): string {
  try {
    const found = findBrowser();
    if (!found) return "";
    const path = realpathSync.native(found.path);
    const { size, mtimeMs } = statSync(path);
    return `${path} ${size} ${mtimeMs}`;
  } catch {
    // Whatever goes on to start the browser says what is wrong.
    return "";
  }
}
