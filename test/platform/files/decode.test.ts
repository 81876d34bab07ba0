import { expect, test } from "vitest";
import { decodeText } from "../../../src/platform/files/decode.ts";

const TEXT = "Épée, 4–5\nnext";

test.each([
  ["UTF-8 with a mark and Windows line ends", Buffer.from(`\ufeff${TEXT.replace("\n", "\r\n")}`)],
  ["loose accents and old Mac line ends", Buffer.from(TEXT.normalize("NFD").replace("\n", "\r"))],
  ["UTF-16", Buffer.from(`\ufeff${TEXT}`, "utf16le")],
  ["UTF-16, high byte first", Buffer.from(`\ufeff${TEXT}`, "utf16le").swap16()],
  ["Windows-1252", Buffer.from(TEXT.replace("–", "\x96"), "latin1")],
])("reads %s", (_, bytes) => expect(decodeText(bytes)).toBe(TEXT));

test.each([
  ["\x92", "’"],
  ["\x97", "—"],
  ["\x80", "€"],
  ["\xf1", "ñ"],
])("a short Windows-1252 file may have %j alone", (byte, letter) => {
  expect(decodeText(Buffer.from(`{"name":"Ren${byte}e"}`, "latin1"))).toBe(`{"name":"Ren${letter}e"}`);
});

test("UTF-16 with no mark is refused, and not misread", () => {
  expect(decodeText(Buffer.from(TEXT, "utf16le"))).toBeUndefined();
  expect(decodeText(Buffer.from(TEXT, "utf16le").swap16())).toBeUndefined();
});

test("a zip file is not text", () => expect(decodeText(Buffer.from("PK\x03\x04\0\0\0\0"))).toBeUndefined());
