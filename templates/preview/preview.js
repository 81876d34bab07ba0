// Follows the server's news of the document that the address names, as in #gm or #pregens/roster.pdf.
import { showFile } from "./desk.js";
import { clearRefusal } from "./download.js";
import { byId, element } from "./element.js";
import { counted, showMessages } from "./messages.js";

const LABELS = {
  booklet: "Booklet",
  print: "To fold",
  gm: "GM’s booklet",
  screen: "Screen",
  sheet: "Sheet",
  pregens: "Pregens",
  web: "Players’ page",
};
/** A window that is only behind the editor stays up to date. One that has been forgotten stops the work. */
const FORGOTTEN_MS = 10 * 60 * 1000;

const news = new SharedWorker("/preview/news.js").port;
let isFollowing = false;
let view;
let forgetting;
let isGone = false;
let trouble;
let turn = Promise.resolve();
let waiting = 0;
let told;

const asked = () => location.hash.slice(1).split("/");
const chosenFile = () => view.files.find(({ name }) => name === asked()[1]) ?? view.files[0];

function showLinks(nav, links, current) {
  // Making them afresh would take the keyboard's focus away.
  if ([...nav.children].map(({ hash }) => hash).join() !== links.map(([href]) => href).join())
    nav.replaceChildren(...links.map(([href, text]) => element("a", { href }, text)));
  for (const link of nav.children) link.ariaCurrent = link.hash === current ? "page" : null;
}

function status() {
  if (isGone) return ["gone", "Stopped. Run rulefold serve again."];
  if (view.isBusy || waiting > 0) return ["busy", "Updating…"];
  if (view.messages.errors > 0) return ["failed", counted(view.messages.errors, "error")];
  return trouble ? ["failed", `Cannot be shown: ${trouble}`] : ["ready", "Up to date"];
}

function showStatus() {
  const [state, text] = status();
  byId("status").dataset.state = state;
  byId("status").textContent = text;
  const empty = { busy: "Making the pages…", failed: "The pages will appear when the errors are mended." };
  byId("empty").textContent = empty[state] ?? "";
}

function showBars() {
  const { title, documents, files, messages } = view;
  const [tab, file] = [`#${view.document}`, chosenFile()];
  document.title = `${title} · Rulefold`;
  byId("title").textContent = title;
  const tabs = documents.map((name) => [`#${name}`, LABELS[name] ?? name]);
  showLinks(byId("tabs"), tabs, tab);
  const choices = files.length > 1 ? files.map(({ name }) => [`${tab}/${name}`, name]) : [];
  showLinks(byId("files"), choices, `${tab}/${file?.name}`);
  byId("download").hidden = !file;
  if (file) Object.assign(byId("download"), { href: `/${file.name}`, download: file.name, title: file.name });
  showMessages(messages, file !== undefined);
}

function update() {
  showBars();
  waiting++;
  showStatus();
  turn = turn.then(async () => {
    try {
      // Only the latest news is worth drawing.
      if (waiting === 1) await showFile(chosenFile(), view.draft);
      trouble = undefined;
    } catch (error) {
      trouble = error.message;
    }
    waiting--;
    showStatus();
  });
}

function follow(isOn = true) {
  isFollowing = isOn;
  news.postMessage(isOn ? asked()[0] : null);
  // With no news, the page cannot know that it is up to date.
  if (!isOn && view) {
    view.isBusy = true;
    showStatus();
  }
}

news.onmessage = ({ data }) => {
  isGone = data === null;
  if (isGone) {
    told = undefined;
    showStatus();
  } else if (isFollowing) {
    view = data;
    if (!view.isBusy && view.messages.errors === 0) clearRefusal();
    update();
  }
};

// After an edit, the server prints these first.
addEventListener("pagesinview", ({ detail: pages }) => {
  const query = String(new URLSearchParams({ document: view.document, from: pages[0], to: pages.at(-1) }));
  if (isGone || query === told) return;
  told = query;
  fetch(`/in-view?${query}`).catch(() => undefined);
});
addEventListener("hashchange", () => follow());
addEventListener("pagehide", () => follow(false));
addEventListener("pageshow", () => isFollowing || follow());
document.addEventListener("visibilitychange", () => {
  clearTimeout(forgetting);
  if (document.hidden) forgetting = setTimeout(() => follow(false), FORGOTTEN_MS);
  else if (!isFollowing) follow();
});
follow();
