// A program of its own, which read.ts runs: a Word file comes in, and its Markdown or its fault goes out as JSON.
import { buffer } from "node:stream/consumers";
import { Fault } from "../../diagnostics/report.ts";
import { convert } from "./convert.ts";

const answer = await convert(await buffer(process.stdin), process.argv.includes("alone")).catch((error) =>
  error instanceof Fault ? { fault: error.diagnostic } : {},
);
process.stdout.write(JSON.stringify(answer));
