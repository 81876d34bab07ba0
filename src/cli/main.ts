import { passedOver } from "../platform/chromium/passed-over.ts";
import { runProgram } from "./program.ts";

// A reader such as `head` may close the pipe once it has enough.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code === "EPIPE") return;
  process.stderr.write(`error: cannot write the result (${error.code})\n  hint: Check that the disk has room.\n`);
  process.exit(1);
});
// With nowhere to show messages, the work can still be done.
process.stderr.on("error", () => {});

passedOver.subscribe((reason) => void process.stderr.write(`warning: ${reason}\n`));

process.exitCode = await runProgram(process.argv.slice(2), {
  out: (text) => void process.stdout.write(text),
  err: (text) => void process.stderr.write(text),
});
