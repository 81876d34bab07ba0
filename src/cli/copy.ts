import { copyRule } from "../operations/init/copy-rule.ts";
import { shownPath } from "../platform/files/files.ts";
import type { Session } from "./session.ts";

export function copyCommand(source: string, id: string, { report, tell }: Session): void {
  const written = copyRule(source, id, report);
  for (const path of written) tell(`Wrote ${shownPath(path)}`);
  if (written.length > 0) tell("The campaign now uses this copy. Reword it as you like.");
}
