import { once } from "node:events";
import type { Server } from "node:http";
import type { AddressInfo } from "node:net";
import { Fault } from "../diagnostics/report.ts";

export const LOOPBACK = "127.0.0.1";
/** The same address from one run to the next lets an open page find the preview again. */
const USUAL_PORTS = [4620, 4621, 4622, 4623, 4624];

function portFault(port: number, { code }: NodeJS.ErrnoException): Fault {
  const hint = "Give another with --port, or leave --port out and a free one is found.";
  return code === "EADDRINUSE"
    ? new Fault("port-in-use", `port ${port} is already in use, perhaps by another preview`, { hint })
    : new Fault("cannot-listen", `this computer does not let the preview use port ${port} (${code})`, { hint });
}

/** Listens for this computer alone, and gives the port. */
export async function listen(server: Server, asked: number | undefined): Promise<number> {
  let fault: Fault | undefined;
  for (const port of asked === undefined ? [...USUAL_PORTS, 0] : [asked]) {
    try {
      await once(server.listen(port, LOOPBACK), "listening");
      return (server.address() as AddressInfo).port;
    } catch (error) {
      fault = portFault(port, error as NodeJS.ErrnoException);
    }
  }
  throw fault;
}
