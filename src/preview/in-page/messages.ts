import { counted } from "../../diagnostics/words.ts";
import { byId, h } from "../../documents/shared/in-page/dom.ts";
import type { Message, Messages } from "../protocol.ts";

const errors = byId<HTMLDetailsElement>("errors");
const warnings = byId("warnings");
const toggle = byId("show-warnings");
let shownBefore = "";

function sourceLine({ line, before, marked, after }: NonNullable<Message["source"]>): HTMLElement {
  return h(
    "pre",
    { className: "source" },
    h("span", { className: "number" }, String(line)),
    h("span", {}, before, h("mark", {}, marked), after),
  );
}

function item({ where, text, source, hint, others }: Message): HTMLElement {
  return h(
    "li",
    {},
    where && h("p", { className: "where" }, where),
    h("p", { className: "said" }, text),
    source && sourceLine(source),
    hint && h("p", { className: "hint" }, hint),
    others.length > 0 && h("p", { className: "others" }, `More of this kind:\n${others.join("\n")}`),
  );
}

function openWarnings(isOpen: boolean): void {
  warnings.hidden = !isOpen;
  toggle.ariaExpanded = String(isOpen);
}

export function showMessages(messages: Messages, hasPages: boolean): void {
  // Drawing them afresh would lose what the reader has selected, folded or scrolled to.
  const key = JSON.stringify([messages, hasPages]);
  if (key === shownBefore) return;
  shownBefore = key;
  for (const [box, severity, count] of [
    [errors, "error", messages.errors],
    [warnings, "warning", messages.warnings],
  ] as const) {
    const items = messages.shown.filter((message) => message.severity === severity).map(item);
    if (messages.isCutShort && count > 0) items.push(h("li", {}, '"rulefold check --json" lists every message.'));
    box.querySelector("ol")?.replaceChildren(...items);
  }
  errors.hidden = messages.errors === 0;
  errors.open = true;
  const heading = `${counted(messages.errors, "error")} to mend.${hasPages ? " The pages are the last good ones." : ""}`;
  errors.querySelector("summary")?.replaceChildren(heading);
  toggle.hidden = messages.warnings === 0;
  toggle.textContent = counted(messages.warnings, "warning");
  if (toggle.hidden) openWarnings(false);
}

toggle.addEventListener("click", () => openWarnings(warnings.hidden));
addEventListener("keydown", ({ key }) => key === "Escape" && openWarnings(false));
