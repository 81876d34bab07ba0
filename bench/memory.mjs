// The peak memory of a process and all that it starts, where Linux's /proc can tell.
import { readdirSync, readFileSync } from "node:fs";

const EVERY_MS = 25;

/** A process may end between two looks at it. */
function orNothing(look) {
  try {
    return look();
  } catch {
    return [];
  }
}

function familyOf(id) {
  const children = orNothing(() => readdirSync(`/proc/${id}/task`)).flatMap((thread) =>
    orNothing(() => readFileSync(`/proc/${id}/task/${thread}/children`, "utf8").match(/\d+/g) ?? []),
  );
  return [id, ...children.flatMap(familyOf)];
}

/** The proportional set size, which counts once a page that Chromium's processes share. */
function bytesOf(id) {
  const [, kilobytes = 0] = orNothing(
    () => /^Pss:\s+(\d+)/m.exec(readFileSync(`/proc/${id}/smaps_rollup`, "utf8")) ?? [],
  );
  return kilobytes * 1024;
}

/** Watches until the function that it gives is called. That gives the peak in bytes, if any was seen. */
export function watchMemory(id) {
  let peak = 0;
  const timer = setInterval(() => {
    peak = Math.max(
      peak,
      familyOf(id).reduce((sum, each) => sum + bytesOf(each), 0),
    );
  }, EVERY_MS).unref();
  return () => {
    clearInterval(timer);
    return peak || undefined;
  };
}
