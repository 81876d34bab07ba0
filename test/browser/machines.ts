import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { findBrowser, thisMachine } from "../../src/browser/find.ts";

/** This computer, seeing no programs but those in `folder`, whose `bin` is the PATH. It downloads nothing unless told. */
export function bareMachine(folder, { env = {}, isRoot = thisMachine().isRoot } = {}) {
  const real = thisMachine();
  return {
    ...real,
    isRoot,
    home: folder,
    env: { PATH: join(folder, "bin"), RULEFOLD_BROWSER_MIRROR: "off", ...env },
    isProgram: (path) => path.startsWith(folder) && real.isProgram(path),
  };
}

/** A script that stands in for a browser by starting the real one, which as root needs its sandbox off. */
export function workingBrowser() {
  return `#!/bin/sh\nexec "${findBrowser().path}" ${thisMachine().isRoot ? "--no-sandbox" : ""} "$@"\n`;
}

export const brokenBrowser = "#!/bin/sh\necho 'libnss3.so is missing' >&2\nexit 127\n";

export function writeProgram(path, script) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, script, { mode: 0o755 });
  return path;
}
