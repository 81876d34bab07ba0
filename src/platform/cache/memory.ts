// What one reading of a source leaves for the next in the same process, as the very same objects.

let inHand: { readonly earlier: Map<string, unknown>; readonly latest: Map<string, unknown> } | undefined;

/** Gives a way to run synchronous readings, each of which can `recall` what the one before had `remember` hold. */
export function newMemory(): <T>(reading: () => T | undefined) => T | undefined {
  let earlier = new Map<string, unknown>();
  return (reading) => {
    const latest = new Map<string, unknown>();
    inHand = { earlier, latest };
    let result: ReturnType<typeof reading>;
    try {
      result = reading();
      return result;
    } finally {
      inHand = undefined;
      // A reading that failed may have stopped short of files that the next will want.
      earlier = result === undefined ? new Map([...earlier, ...latest]) : latest;
    }
  };
}

/** It is given only once in a reading, so that a file that is named twice gives two trees, as it does when read afresh. */
export function recall<T>(key: string): T | undefined {
  return inHand?.latest.has(key) ? undefined : (inHand?.earlier.get(key) as T | undefined);
}

export function remember(key: string, value: unknown): void {
  inHand?.latest.set(key, value);
}
