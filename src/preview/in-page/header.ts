// The title, the links to each document and file, and the status.
import { byId, h } from "../../documents/shared/in-page/dom.ts";
import type { View } from "../protocol.ts";

type Link = readonly [href: string, text: string];
export type Status = readonly [state: "busy" | "failed" | "gone" | "ready", text: string];

function showLinks(nav: HTMLElement, links: readonly Link[], current: string): void {
  const shown = nav.getElementsByTagName("a");
  // Making them afresh would take the keyboard's focus away.
  if ([...shown].map(({ hash }) => hash).join() !== links.map(([href]) => href).join())
    nav.replaceChildren(...links.map(([href, text]) => h("a", { href }, text)));
  for (const link of shown) link.ariaCurrent = link.hash === current ? "page" : null;
}

export function showHeader({ title, tabs, files, document: current }: View, file: string | undefined): void {
  document.title = `${title} · Rulefold`;
  byId("title").textContent = title;
  const documents = tabs.map(({ name, label }): Link => [`#${name}`, label]);
  showLinks(byId("tabs"), documents, `#${current}`);
  const choices = files.length > 1 ? files.map(({ name }): Link => [`#${current}/${name}`, name]) : [];
  showLinks(byId("files"), choices, `#${current}/${file}`);
}

export function showStatus([state, text]: Status): void {
  byId("status").dataset.state = state;
  byId("status").textContent = text;
  const empty = { busy: "Making the pages…", failed: "The pages will appear when the errors are mended." };
  byId("empty").textContent = state === "busy" || state === "failed" ? empty[state] : "";
}
