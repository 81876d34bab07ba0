/** Work that depends only on a finished part of the rules, and perhaps a key, done once and kept as long as that part. */
export function remembered<T>(): (owner: object, key: string, work: () => T) => T {
  const byOwner = new WeakMap<object, Map<string, T>>();
  return (owner, key, work) => {
    let known = byOwner.get(owner);
    if (!known) {
      known = new Map();
      byOwner.set(owner, known);
    }
    if (!known.has(key)) known.set(key, work());
    return known.get(key) as T;
  };
}
