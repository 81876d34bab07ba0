// A worker that all the tabs share. A browser allows only six connections to a host, so they get the server's events
// from one. A tab sends the name of the document that it shows, or null when it wants no events. It is sent each event,
// or null when the server has gone.
import type { ViewEvent } from "../protocol.ts";

const wanted = new Map<MessagePort, string>();
let events: EventSource | undefined;

function connect(): void {
  events?.close();
  if (wanted.size === 0) return;
  const query = new URLSearchParams([...new Set(wanted.values())].map((name) => ["document", name]));
  events = new EventSource(`/events?${query}`);
  events.addEventListener("message", ({ data }) => {
    const view: ViewEvent = JSON.parse(data);
    for (const [port, name] of wanted) if (name === view.asked) port.postMessage(view);
  });
  events.addEventListener("error", () => {
    for (const port of wanted.keys()) port.postMessage(null);
  });
}

addEventListener("connect", (event) => {
  const [port] = (event as MessageEvent).ports as [MessagePort];
  port.onmessage = ({ data: name }: MessageEvent<string | null>) => {
    if (name === null) wanted.delete(port);
    else wanted.set(port, name);
    connect();
  };
});
