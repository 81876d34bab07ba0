import { readFile } from "node:fs/promises";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import { extname } from "node:path";
import { pageFiles } from "./assets.ts";
import { download, NO_SUCH_FILE } from "./download.ts";
import { isOwnRequest, LOOPBACK, listen } from "./listen.ts";
import { isAnotherUsers } from "./same-user.ts";
import { Workshop, type WorkshopOptions } from "./workshop.ts";

export interface Preview {
  readonly url: string;
  readonly closed: Promise<unknown>;
  close(): Promise<void>;
}

const TYPES: Readonly<Record<string, string>> = {
  ".html": "text/html; charset=utf-8",
  ".css": "text/css; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".mjs": "text/javascript; charset=utf-8",
  ".txt": "text/plain; charset=utf-8",
  ".svg": "image/svg+xml",
  ".pdf": "application/pdf",
};

const HEADERS = {
  "Cache-Control": "no-store",
  "Cross-Origin-Resource-Policy": "same-origin",
  "Referrer-Policy": "no-referrer",
  "X-Content-Type-Options": "nosniff",
};
const PAGE_POLICY =
  "default-src 'self'; img-src 'self' blob: data:; font-src 'self' data:; base-uri 'none'; frame-ancestors 'none'";
/** A document that is itself a web page runs apart from ours, and cannot ask for the GM's documents. */
const OUTPUT_POLICY = "sandbox allow-scripts allow-downloads allow-forms allow-modals; frame-ancestors 'self'";

function send(
  response: ServerResponse,
  status: number,
  name: string,
  body: Uint8Array | string,
  policy?: string,
): void {
  if (policy) response.setHeader("Content-Security-Policy", policy);
  const type = TYPES[extname(name)] ?? "application/octet-stream";
  response.writeHead(status, { ...HEADERS, "Content-Type": type, "Content-Length": Buffer.byteLength(body) }).end(body);
}

function refuse(response: ServerResponse, status: number, why: string): void {
  send(response, status, "why.txt", `${why}\n`);
}

/** These documents are being looked at for as long as the stream is open. */
function stream(response: ServerResponse, workshop: Workshop, documents: readonly string[]): void {
  response.writeHead(200, { ...HEADERS, "Content-Type": "text/event-stream" }).write("retry: 1000\n\n");
  const leaving = (documents.length > 0 ? documents : [""]).map((asked) => {
    let sent = "";
    return workshop.look(asked, (view) => {
      const json = JSON.stringify({ ...view, asked });
      if (json !== sent) response.write(`data: ${json}\n\n`);
      sent = json;
    });
  });
  response.once("close", () => {
    for (const leave of leaving) leave();
  });
}

/** The page draws the last good file, which it asks for as `?shown`. Any other request waits for the latest. */
async function sendOutput(response: ServerResponse, workshop: Workshop, name: string, isShown: boolean): Promise<void> {
  const closed = new AbortController();
  response.once("close", () => closed.abort());
  const contents = workshop.file(name);
  const found = isShown ? (contents ? { contents } : NO_SUCH_FILE) : await download(workshop, name, closed.signal);
  if ("why" in found) return refuse(response, found.status, found.why);
  // A browser's own PDF viewer does not run in a sandbox.
  send(response, 200, name, found.contents, name.endsWith(".pdf") ? undefined : OUTPUT_POLICY);
}

async function answer(
  request: IncomingMessage,
  response: ServerResponse,
  workshop: Workshop,
  files: ReadonlyMap<string, string>,
): Promise<void> {
  const [path = "", query] = (request.url ?? "").split("?");
  if (!isOwnRequest(request, path)) return refuse(response, 403, "Open the address that Rulefold printed.");
  if (await isAnotherUsers(request.socket))
    return refuse(response, 403, "This preview is for the user who started it.");
  if (request.method !== "GET" && request.method !== "HEAD") {
    response.setHeader("Allow", "GET, HEAD");
    return refuse(response, 405, "The preview can only be read.");
  }
  const asked = new URLSearchParams(query);
  if (path === "/events" && request.method === "GET") return stream(response, workshop, asked.getAll("document"));
  if (path === "/in-view") {
    workshop.focus(asked.get("document") ?? "", { from: Number(asked.get("from")), to: Number(asked.get("to")) });
    return send(response, 200, "noted.txt", "");
  }
  const file = files.get(path);
  if (file) return send(response, 200, file, await readFile(file), PAGE_POLICY);
  return sendOutput(response, workshop, path.slice(1), asked.has("shown"));
}

export async function startPreview(
  source: string,
  options: WorkshopOptions & { readonly port?: number },
): Promise<Preview> {
  const files = pageFiles();
  const server = createServer();
  const port = await listen(server, options.port);
  const workshop = new Workshop(source, options);
  server.on("request", (request, response) => {
    answer(request, response, workshop, files).catch(() => response.destroy());
  });
  return {
    url: `http://${LOOPBACK}:${port}/`,
    closed: new Promise((resolve) => server.once("close", resolve)),
    async close(): Promise<void> {
      server.close();
      server.closeAllConnections();
      await workshop.close();
    },
  };
}
