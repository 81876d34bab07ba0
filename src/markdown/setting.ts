/** A file that `{% include %}` names. */
export interface Included {
  /** Without its front matter. */
  readonly text: string;
  readonly isSecret: boolean;
}

/** A creature that a stat block is based on. */
export interface Creature {
  readonly yaml: string;
  /** Front matter has other keys too, which were never meant to be printed. */
  readonly isFrontMatter: boolean;
  readonly isSecret: boolean;
}

/** What the files around a note say about how to read it. It is plain data, so that two can be compared. */
export interface Setting {
  /** In an Obsidian vault, what becomes of a single line break. */
  readonly vaultLines?: "kept" | "joined" | "kept unless wrapped";
  /** The plain values of a site's settings, by paths such as `author.name`. */
  readonly site?: Readonly<Record<string, string>>;
  /** By the tag and the name that it gives, such as `include note.html`. */
  readonly includes?: Readonly<Record<string, Included>>;
  /** By name, in lower case. */
  readonly creatures?: Readonly<Record<string, Creature>>;
}

/** What a record holds under a key that a writer typed, which may be `constructor`. */
export function lookUp<T>(record: Readonly<Record<string, T>> | undefined, key: string): T | undefined {
  return record && Object.hasOwn(record, key) ? record[key] : undefined;
}
