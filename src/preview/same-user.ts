import { readFile } from "node:fs/promises";
import type { Socket } from "node:net";

const hex = (port = 0): string => port.toString(16).toUpperCase().padStart(4, "0");

async function lookUp({ remotePort, localPort }: Socket): Promise<boolean> {
  const tables = await Promise.all(
    ["tcp", "tcp6"].map((name) => readFile(`/proc/net/${name}`, "utf8").catch(() => "")),
  );
  const theirEnd = new RegExp(`:${hex(remotePort)} \\w+:${hex(localPort)} 01(?: +\\S+){3} +(\\d+) `);
  const owner = Number(theirEnd.exec(tables.join(""))?.[1] ?? 0);
  // Root can read the GM's files anyway, and it is root that passes on a connection from outside a virtual machine.
  return owner !== 0 && owner !== process.getuid?.();
}

const answers = new WeakMap<Socket, Promise<boolean>>();

/** Whether a connection comes from another user of this computer, as far as the system tells. Only Linux does. */
export function isAnotherUsers(socket: Socket): Promise<boolean> {
  const answer = answers.get(socket) ?? lookUp(socket);
  answers.set(socket, answer);
  return answer;
}
