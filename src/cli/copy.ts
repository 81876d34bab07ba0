import { shownPath } from "../project/disk/files.ts";
import { copyRule } from "../project/start/copy-rule.ts";
import type { Session } from "./session.ts";

export function copyCommand(source: string, id: string, { report, tell }: Session): void {
  const written = copyRule(source, id, report);
  for (const path of written) tell(`Wrote ${shownPath(path)}`);
  if (written.length > 0) tell("The campaign now uses this copy. Reword it as you like.");
}
