import { spawn } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";

export const BIN = fileURLToPath(new URL("../../bin/rulefold.js", import.meta.url));

/** Starts the real command. `limit` is an option of the shell's `ulimit`, which Windows does without. */
export function start(args, { env = {}, cwd, heap, limit } = {}) {
  const line = [process.execPath, ...(heap ? [`--max-old-space-size=${heap}`] : []), BIN, ...args];
  const [program, ...rest] =
    limit && process.platform !== "win32" ? ["sh", "-c", `ulimit ${limit}; exec "$@"`, "sh", ...line] : line;
  const child = spawn(program, rest, { cwd, env: { ...process.env, ...env } });
  onTestFinished(() => void child.kill("SIGKILL"));
  const said = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"])
    child[name].on("data", (text) => {
      said[name] += text;
    });
  return { child, ended: once(child, "close").then(([code, signal]) => ({ code, signal, ...said })) };
}
