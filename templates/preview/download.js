// The Download button. The server answers once the file has the last saved edit, or says why it cannot have it.
import { byId, element } from "./element.js";

const [button, refusal] = ["download", "not-downloaded"].map(byId);
/** By then the browser has saved the file. */
const KEPT_MS = 60_000;

async function download(name) {
  const response = await fetch(`/${name}`).catch(() => {
    throw new Error("The preview has stopped.");
  });
  if (!response.ok) throw new Error(await response.text());
  const href = URL.createObjectURL(await response.blob());
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_MS);
}

export function clearRefusal() {
  refusal.hidden = true;
}

button.addEventListener("click", async (event) => {
  event.preventDefault();
  if (button.ariaBusy === "true") return;
  clearRefusal();
  Object.assign(button, { ariaBusy: "true", textContent: "Waiting…" });
  try {
    await download(button.download);
  } catch (error) {
    Object.assign(refusal, { hidden: false, textContent: `Nothing was downloaded. ${error.message}` });
  }
  Object.assign(button, { ariaBusy: "false", textContent: "Download" });
});
