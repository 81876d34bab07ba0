import { deflateSync } from "node:zlib";
import { PDFContext, PngEmbedder } from "pdf-lib";
import { getDocument, OPS } from "pdfjs-dist/legacy/build/pdf.mjs";
import { expect, test } from "vitest";
import { PdfWriter } from "../../../src/platform/pdf/writer.ts";

/** A red pixel and a blue one. */
const PNG = "iVBORw0KGgoAAAANSUhEUgAAAAIAAAABCAIAAAB7QOjdAAAADUlEQVR4nGP4zwAE/wEHAAH/4iOeWQAAAABJRU5ErkJggg==";

test("a picture can be put among objects that are written as source", async () => {
  const file = new PdfWriter(PDFContext.create(), deflateSync);
  const tree = file.reserve();
  const embedder = await PngEmbedder.for(new Uint8Array(Buffer.from(PNG, "base64")));
  const picture = await embedder.embedIntoContext(file.context);
  const ink = file.deflatedStream("", ["20 0 0 10 0 0 cm /Portrait Do"]);
  const resources = `<</XObject<</Portrait ${picture}>>>>`;
  const page = file.add(`<</Type/Page/Parent ${tree}/MediaBox[0 0 20 10]/Resources${resources}/Contents ${ink}>>`);
  file.set(tree, `<</Type/Pages/Kids[${page}]/Count 1>>`);
  const data = file.finish(file.add(`<</Type/Catalog/Pages ${tree}>>`), file.add("<<>>"));

  const read = await (await getDocument({ data, verbosity: 0 }).promise).getPage(1);
  const { fnArray, argsArray } = await read.getOperatorList();
  const [id] = argsArray[fnArray.indexOf(OPS.paintImageXObject)];
  const image = await new Promise((done) => read.objs.get(id, done));
  expect([...image.data]).toEqual([255, 0, 0, 0, 0, 255]);
});
