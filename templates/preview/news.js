// A worker that all the tabs share. A browser allows only six connections to a host, so they get the server's news
// from one. A tab sends the name of the document that it shows, or null when it wants no news.

/** By each tab's port. */
const wanted = new Map();
let events;

function connect() {
  events?.close();
  if (wanted.size === 0) return;
  const query = new URLSearchParams([...new Set(wanted.values())].map((name) => ["document", name]));
  events = new EventSource(`/events?${query}`);
  events.addEventListener("message", ({ data }) => {
    const view = JSON.parse(data);
    for (const [port, name] of wanted) if (name === view.asked) port.postMessage(view);
  });
  events.addEventListener("error", () => {
    for (const port of wanted.keys()) port.postMessage(null);
  });
}

addEventListener("connect", ({ ports: [port] }) => {
  port.onmessage = ({ data: name }) => {
    if (name === null) wanted.delete(port);
    else wanted.set(port, name);
    connect();
  };
});
