import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";
import { findBrowsers, thisMachine } from "../../../src/platform/chromium/find.ts";
import { TIME_LIMITS } from "../../../src/platform/chromium/time-limits.ts";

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
  return `#!/bin/sh\nexec "${findBrowsers()[0].path}" ${thisMachine().isRoot ? "--no-sandbox" : ""} "$@"\n`;
}

export const brokenBrowser = "#!/bin/sh\necho 'libnss3.so is missing' >&2\nexit 127\n";

export function writeProgram(path, script) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, script, { mode: 0o755 });
  return path;
}

/** The real browser, calling itself by an older version. */
export function oldBrowser(version = 130) {
  return workingBrowser().replace('"$@"', `--user-agent="Mozilla/5.0 Chrome/${version}.0.0.0" "$@"`);
}

export const silentBrowser = "#!/bin/sh\nexec /bin/sleep 600\n";

/** Changes some of the limits until the test ends. */
export function withTimeLimits(limits) {
  const usual = { ...TIME_LIMITS };
  Object.assign(TIME_LIMITS, limits);
  onTestFinished(() => void Object.assign(TIME_LIMITS, usual));
}
