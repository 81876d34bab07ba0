// `npm start`: builds each shipped campaign into output/. Further arguments go to `rulefold build`.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { root, runRulefold, setUp } from "./set-up.mjs";

setUp();

const campaigns = readdirSync(join(root, "content", "campaigns"), { withFileTypes: true })
  .filter((item) => item.isDirectory())
  .map((item) => item.name)
  .sort();

// One campaign's fault does not keep the others from being built.
for (const name of campaigns) {
  const status = runRulefold(["build", name, "--out", join("output", name), ...process.argv.slice(2)]);
  if (status !== 0) process.exitCode = status;
}
