// `npm test`. Further arguments go to vitest: `npm test -- test/dice`.
import { join } from "node:path";
import { root, runNode, setUp } from "./set-up.mjs";

setUp();
process.exitCode = runNode(join(root, "node_modules", "vitest", "vitest.mjs"), ["run", ...process.argv.slice(2)]);
