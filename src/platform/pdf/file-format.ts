// What our two writers share: save.ts for a document of pdf-lib's, and form/file.ts for a form.

export const HEADER = Uint8Array.from("%PDF-1.7\n%\xe2\xe3\xcf\xd3\n", (letter) => letter.charCodeAt(0));

/** Where an object is: nowhere (0), at an offset in the file (1), or in an object stream (2). */
export type Entry = readonly [type: 0 | 1 | 2, offsetOrStream: number, generationOrIndex: number];

/** That of object 0. */
export const FIRST_ENTRY: Entry = [0, 0, 0xffff];

/** A cross-reference stream, before it is deflated, for entries by object number. A gap is a number that is not used. */
export function crossReferences(entries: readonly Entry[]): { keys: string; table: Uint8Array<ArrayBuffer> } {
  const table = new DataView(new ArrayBuffer(entries.length * 7));
  entries.forEach(([type, second, third], at) => {
    table.setUint8(at * 7, type);
    table.setUint32(at * 7 + 1, second);
    table.setUint16(at * 7 + 5, third);
  });
  return { keys: `/Type/XRef/W[1 4 2]/Size ${entries.length}`, table: new Uint8Array(table.buffer) };
}
