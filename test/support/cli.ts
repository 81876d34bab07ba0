import { runProgram } from "../../src/cli/program.ts";

/** Runs the command line in this process. */
export async function run(...args) {
  let stdout = "";
  let stderr = "";
  const code = await runProgram(args, {
    out: (text) => {
      stdout += text;
    },
    err: (text) => {
      stderr += text;
    },
  });
  return { code, stdout, stderr };
}
