import type { DocumentKind } from "../shared/document.ts";
import { lacksSheet } from "../sheet/lacks-sheet.ts";
import type { RosterOptions } from "./make.ts";

export const READY_PARTY: DocumentKind<"pregens", Pick<RosterOptions, "gmSeed">> = {
  name: "pregens",
  label: "Pregens",
  files: ["pregens.pdf", "roster.pdf"],
  templates: ["sheet", "roster"],
  lacks: lacksSheet,
  load: async () => (await import("./ready-party.ts")).makeReadyParty,
};
