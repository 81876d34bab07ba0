// Plain data as flat arrays, from which any part can be made again without the rest. A ruleset is tens of thousands of
// objects and a formula needs few of them, whereas node:v8 and JSON make them all, and know nothing of our classes.

/** What a kind of data needs, besides objects, arrays, maps, sets, bytes and primitives. */
export interface Packing {
  /** Objects that belong to the program, and come back as themselves. */
  readonly constants?: readonly object[];
  /** Classes whose instances are no more than their public fields. */
  readonly classes?: readonly { readonly prototype: object }[];
  /** The names of properties that are left out. */
  readonly dropped?: readonly string[];
  /** The names of properties that are unpacked only when they are first read. */
  readonly lazy?: readonly string[];
}

/**
 * A value is written as one number: twice the index of an atom, or one more than twice the index of an object, the
 * constants being the first objects. Each other object is a run of `words`: its form, then its parts.
 */
export interface Packed {
  readonly root: number;
  readonly atoms: readonly unknown[];
  /** The forms after the three below: the index of a class, or -1, and the names of the properties. */
  readonly shapes: readonly (readonly [number, ...string[]])[];
  /** Where each object's run starts, and last where the final one ends. */
  readonly starts: Int32Array;
  readonly words: Int32Array;
}

const [ARRAY, SET, MAP, FIRST_SHAPE] = [0, 1, 2, 3];
/** A map takes -0 for 0, so it is looked up by this. */
const MINUS_ZERO = Symbol();

/** The forms met so far, as a tree that branches by prototype and then by each property's name. */
interface Forms {
  form?: number;
  readonly next: Map<unknown, Forms>;
}

function branchOf({ next }: Forms, key: unknown): Forms {
  return next.get(key) ?? (next.set(key, { next: new Map() }).get(key) as Forms);
}

/** Throws on what would not come back the same, such as a function. Shared and circular references are kept. */
export function pack(value: unknown, { constants = [], classes = [], dropped = [] }: Packing = {}): Packed {
  const objects = [...constants];
  const atoms: unknown[] = [];
  const written = new Map<unknown, number>(constants.map((constant, at) => [constant, at * 2 + 1]));
  const write = (part: unknown): number => {
    const key = Object.is(part, -0) ? MINUS_ZERO : part;
    let word = written.get(key);
    if (word !== undefined) return word;
    if (typeof part === "function" || typeof part === "symbol") throw new TypeError(`cannot pack ${String(part)}`);
    const isObject = typeof part === "object" && part !== null && !(part instanceof Uint8Array);
    word = isObject ? objects.push(part) * 2 - 1 : atoms.push(part) * 2 - 2;
    written.set(key, word);
    return word;
  };

  const shapes: [number, ...string[]][] = [];
  const forms: Forms = { next: new Map() };
  const formOf = (object: object, names: string[]): number => {
    const prototype = Object.getPrototypeOf(object);
    const known = names.reduce(branchOf, branchOf(forms, prototype));
    if (known.form !== undefined) return known.form;
    const kind = classes.findIndex((each) => each.prototype === prototype);
    if ((kind < 0 && prototype !== Object.prototype) || names.includes("__proto__"))
      throw new TypeError(`cannot pack this ${prototype?.constructor?.name}`);
    known.form = FIRST_SHAPE + shapes.push([kind, ...names]) - 1;
    return known.form;
  };

  const root = write(value);
  const words: number[] = [];
  const starts = constants.map(() => 0);
  for (let at = constants.length; at < objects.length; at++) {
    const object = objects[at] as Record<string, unknown>;
    starts.push(words.length);
    if (Array.isArray(object) || object instanceof Set) {
      words.push(Array.isArray(object) ? ARRAY : SET);
      for (const item of object) words.push(write(item));
    } else if (object instanceof Map) {
      words.push(MAP);
      for (const [key, item] of object) words.push(write(key), write(item));
    } else {
      const names = Object.keys(object).filter((name) => !dropped.includes(name));
      words.push(formOf(object, names));
      for (const name of names) words.push(write(object[name]));
    }
  }
  starts.push(words.length);
  return { root, atoms, shapes, starts: Int32Array.from(starts), words: Int32Array.from(words) };
}

function defineLazily(object: object, name: string, make: () => unknown): void {
  const settle = (value: unknown): unknown => {
    Object.defineProperty(object, name, { value, writable: true, enumerable: true, configurable: true });
    return value;
  };
  Object.defineProperty(object, name, { get: () => settle(make()), set: settle, enumerable: true, configurable: true });
}

/** `packing` is the one that it was packed with. */
export function unpack(packed: Packed, { constants = [], classes = [], lazy = [] }: Packing = {}): unknown {
  const { atoms, starts, words } = packed;
  const shapes = packed.shapes.map(([kind, ...names]) => ({
    prototype: classes[kind]?.prototype,
    names,
    isLazy: names.map((name) => lazy.includes(name)),
  }));
  const objects = new Array<unknown>(starts.length);
  for (const [at, constant] of constants.entries()) objects[at] = constant;
  /** The objects that exist but are still empty. Filling them from a list lets data be circular, and of any depth. */
  const empty: number[] = [];

  const read = (word: number): unknown => {
    const index = word >> 1;
    if (word % 2 === 0) return atoms[index];
    if (objects[index]) return objects[index];
    empty.push(index);
    const form = words[starts[index] as number] as number;
    const prototype = form < FIRST_SHAPE ? undefined : shapes[form - FIRST_SHAPE]?.prototype;
    objects[index] =
      form === ARRAY
        ? []
        : form === SET
          ? new Set()
          : form === MAP
            ? new Map()
            : prototype
              ? Object.create(prototype)
              : {};
    return objects[index];
  };

  const hasParts = (word: number): boolean =>
    word % 2 === 1 && (starts[(word >> 1) + 1] as number) - (starts[word >> 1] as number) > 1;

  const fill = (index: number): void => {
    const object = objects[index];
    const first = (starts[index] as number) + 1;
    const end = starts[index + 1] as number;
    const form = words[first - 1] as number;
    for (let at = first; at < end; at++) {
      const word = words[at] as number;
      if (form === ARRAY) (object as unknown[]).push(read(word));
      else if (form === SET) (object as Set<unknown>).add(read(word));
      else if (form === MAP) (object as Map<unknown, unknown>).set(read(word), read(words[++at] as number));
      else {
        const { names, isLazy } = shapes[form - FIRST_SHAPE] as (typeof shapes)[number];
        const name = names[at - first] as string;
        if (isLazy[at - first] && hasParts(word)) defineLazily(object as object, name, () => whole(word));
        else (object as Record<string, unknown>)[name] = read(word);
      }
    }
  };

  const whole = (word: number): unknown => {
    const value = read(word);
    while (empty.length > 0) fill(empty.pop() as number);
    return value;
  };
  return whole(packed.root);
}
