// The script of characters.html.
import "./no-eval.ts";
import { byId, fill } from "../../shared/in-page/dom.ts";
import type { SheetKit } from "../../sheet/form/kit.ts";
import { addFaces, readKit, textOfBlock } from "./blocks.ts";
import { startNewCharacter } from "./new-character.ts";
import { openSheet } from "./saved-sheet.ts";

const PARTS = ["new", "saved"] as const;

function showPart(shown: (typeof PARTS)[number]): void {
  for (const part of PARTS) {
    byId(part).hidden = part !== shown;
    byId(`show-${part}`).setAttribute("aria-pressed", String(part === shown));
  }
}

function acceptSheets(kit: SheetKit): void {
  const picker = byId<HTMLInputElement>("file");
  picker.onchange = async (): Promise<void> => {
    const file = picker.files?.[0];
    if (file) await openSheet(kit, file);
    // Otherwise the same file, saved again, could not be chosen again.
    picker.value = "";
  };
  document.ondragover = (event): void => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    showPart("saved");
    document.body.classList.add("dragging");
  };
  document.ondragleave = (): void => document.body.classList.remove("dragging");
  document.ondrop = (event): void => {
    document.body.classList.remove("dragging");
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    showPart("saved");
    void openSheet(kit, file);
  };
}

async function start(): Promise<void> {
  const [kit] = await Promise.all([readKit(), addFaces()]);
  for (const part of PARTS) byId(`show-${part}`).onclick = (): void => showPart(part);
  const licences = byId("licences");
  licences.ontoggle = async (): Promise<void> =>
    fill(licences.lastElementChild as HTMLElement, await textOfBlock("licences"));
  acceptSheets(kit);
  startNewCharacter(kit);
  byId("waiting").hidden = true;
  (document.querySelector("main") as HTMLElement).hidden = false;
}

document.body.dataset.started = "yes";
start().catch(() => fill(byId("waiting"), "This file is damaged. Ask your GM to send it again."));
