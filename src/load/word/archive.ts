import JSZip from "jszip";
import { Fault } from "../../diagnostics/report.ts";

const MB = 1024 * 1024;
/** A book of a thousand pages has about half as much. */
const MOST_XML = 40 * MB;
const MOST_TAGS = 2_000_000;
const MOST_IN_ALL = 200 * MB;
const MOST_PARTS = 10_000;
/** Fonts and the files of other programs, which may be large and are never printed. */
const UNUSED = /\/(?:fonts|embeddings)\/|\/$/;

export const isXml = (name: string): boolean => /\.(?:xml|rels)$/i.test(name);

function tooLarge(): Fault {
  return new Fault("limit", "holds too much to be read once it is unpacked", {
    hint: "Split it into several files, or make its pictures smaller.",
  });
}

/** The sizes that an archive gives for its parts may be false, so the bytes are counted as they come. */
function unpack(part: JSZip.JSZipObject, most: number): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let size = 0;
    const stream = part.nodeStream();
    stream.on("error", reject).on("end", () => resolve(Buffer.concat(chunks)));
    stream.on("data", (chunk: Buffer) => {
      size += chunk.length;
      if (size <= most) return void chunks.push(chunk);
      stream.pause();
      reject(tooLarge());
    });
  });
}

/** The parts of a Word file by name, if they are within the limits. */
export async function partsOf(bytes: Uint8Array): Promise<Map<string, Buffer>> {
  const entries = Object.values((await JSZip.loadAsync(bytes)).files).filter(({ name }) => !UNUSED.test(name));
  if (entries.length > MOST_PARTS) throw tooLarge();
  const parts = new Map<string, Buffer>();
  const left = { all: MOST_IN_ALL, xml: MOST_XML, tags: MOST_TAGS };
  for (const entry of entries) {
    const part = await unpack(entry, isXml(entry.name) ? Math.min(left.xml, left.all) : left.all);
    parts.set(entry.name, part);
    left.all -= part.length;
    if (!isXml(entry.name)) continue;
    left.xml -= part.length;
    for (let at = part.indexOf(60); at >= 0; at = part.indexOf(60, at + 1)) if (--left.tags < 0) throw tooLarge();
  }
  return parts;
}

export function archiveOf(parts: ReadonlyMap<string, Buffer>): Promise<Buffer> {
  const zip = new JSZip();
  for (const [name, part] of parts) zip.file(name, part);
  return zip.generateAsync({ type: "nodebuffer" });
}
