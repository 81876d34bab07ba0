import { byId, element } from "./element.js";

const [errors, warnings, toggle] = ["errors", "warnings", "show-warnings"].map(byId);
let shownBefore = "";

export const counted = (count, word) => `${count} ${word}${count === 1 ? "" : "s"}`;

function sourceLine({ line, before, marked, after }) {
  return element(
    "pre",
    { className: "source" },
    element("span", { className: "number" }, String(line)),
    element("span", {}, before, element("mark", {}, marked), after),
  );
}

function item({ where, text, source, hint, others }) {
  return element(
    "li",
    {},
    where && element("p", { className: "where" }, where),
    element("p", { className: "said" }, text),
    source && sourceLine(source),
    hint && element("p", { className: "hint" }, hint),
    others.length > 0 && element("p", { className: "others" }, `More of this kind:\n${others.join("\n")}`),
  );
}

function openWarnings(isOpen) {
  warnings.hidden = !isOpen;
  toggle.ariaExpanded = String(isOpen);
}

export function showMessages(messages, hasPages) {
  // Drawing them afresh would lose what the reader has selected, folded or scrolled to.
  const key = JSON.stringify([messages, hasPages]);
  if (key === shownBefore) return;
  shownBefore = key;
  for (const [box, severity, count] of [
    [errors, "error", messages.errors],
    [warnings, "warning", messages.warnings],
  ]) {
    const items = messages.shown.filter((message) => message.severity === severity).map(item);
    if (messages.isCutShort && count > 0) items.push(element("li", {}, '"rulefold check --json" lists every message.'));
    box.querySelector("ol").replaceChildren(...items);
  }
  errors.hidden = messages.errors === 0;
  errors.open = true;
  errors.firstElementChild.textContent = `${counted(messages.errors, "error")} to mend.${hasPages ? " The pages are the last good ones." : ""}`;
  toggle.hidden = messages.warnings === 0;
  toggle.textContent = counted(messages.warnings, "warning");
  if (toggle.hidden) openWarnings(false);
}

toggle.addEventListener("click", () => openWarnings(warnings.hidden));
addEventListener("keydown", ({ key }) => key === "Escape" && openWarnings(false));
