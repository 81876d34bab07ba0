import JSZip from "jszip";

const OFFICE = "http://schemas.openxmlformats.org";
const NAMESPACES = Object.entries({
  w: `${OFFICE}/wordprocessingml/2006/main`,
  r: `${OFFICE}/officeDocument/2006/relationships`,
  m: `${OFFICE}/officeDocument/2006/math`,
  wp: `${OFFICE}/drawingml/2006/wordprocessingDrawing`,
  a: `${OFFICE}/drawingml/2006/main`,
  pic: `${OFFICE}/drawingml/2006/picture`,
  v: "urn:schemas-microsoft-com:vml",
})
  .map(([prefix, address]) => `xmlns:${prefix}="${address}"`)
  .join(" ");

const part = (name: string, xml: string): string => `<w:${name} ${NAMESPACES}>${xml}</w:${name}>`;

export const set = (name: string, value: string | number): string => `<w:${name} w:val="${value}"/>`;
export const BOLD = "<w:b/>";
export const HIDDEN = "<w:vanish/>";

export function run(text: string, settings = ""): string {
  const escaped = text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
  return `<w:r><w:rPr>${settings}</w:rPr><w:t xml:space="preserve">${escaped}</w:t></w:r>`;
}

/** Of runs, or of plain words. */
export function para(content: string, settings = ""): string {
  return `<w:p><w:pPr>${settings}</w:pPr>${content.startsWith("<w:") ? content : run(content)}</w:p>`;
}

export const styled = (style: string, content: string): string => para(content, set("pStyle", style));
export const item = (list: number, level: number, content: string): string =>
  para(content, `<w:numPr>${set("ilvl", level)}${set("numId", list)}</w:numPr>`);
export const cell = (content: string, settings = ""): string =>
  `<w:tc><w:tcPr>${settings}</w:tcPr>${content.startsWith("<w:p>") ? content : para(content)}</w:tc>`;

export function table(...rows: string[][]): string {
  const cells = (row: string[]): string => row.map((each) => (each.startsWith("<w:tc>") ? each : cell(each))).join("");
  return `<w:tbl>${rows.map((row) => `<w:tr>${cells(row)}</w:tr>`).join("")}</w:tbl>`;
}

export const fieldMark = (type: string): string => `<w:r><w:fldChar w:fldCharType="${type}"/></w:r>`;
export const fieldStart = (instruction: string): string =>
  `${fieldMark("begin")}<w:r><w:instrText>${instruction}</w:instrText></w:r>${fieldMark("separate")}`;

export function picture(id: string, settings = ""): string {
  const fill = `<pic:pic><pic:blipFill><a:blip r:embed="${id}"/></pic:blipFill></pic:pic>`;
  const frame = `<wp:extent cx="1905000"/><wp:docPr descr="A map"/><a:graphic><a:graphicData>${fill}</a:graphicData></a:graphic>`;
  return `<w:r><w:rPr>${settings}</w:rPr><w:drawing><wp:inline>${frame}</wp:inline></w:drawing></w:r>`;
}

const style = (id: string, name: string, more = "", type = "paragraph"): string =>
  `<w:style w:type="${type}" w:styleId="${id}">${set("name", name)}${more}</w:style>`;

const STYLES = [
  ...["Title", "Subtitle", "Quote", "GM", "caption"].map((name) => style(name, name)),
  ...[1, 2].map((level) => style(`H${level}`, `heading ${level}`, `<w:rPr>${set("sz", 40 - 6 * level)}</w:rPr>`)),
  style("Chapter", "Chapter", set("basedOn", "H1")),
  style("Plot", "Plot", set("basedOn", "GM")),
  style("Unseen", "Unseen", `<w:rPr>${HIDDEN}</w:rPr>`),
  style("Aloud", "Read Aloud"),
  style("Whisper", "DM only", "", "character"),
  style("Strong", "Strong", `<w:rPr>${BOLD}</w:rPr>`, "character"),
];

const level = (at: number, format: string, text: string): string =>
  `<w:lvl w:ilvl="${at}">${set("start", 1)}${set("numFmt", format)}${set("lvlText", text)}</w:lvl>`;

/** List 1 has numbers and then bullets; 2 is the same, begun again; 3 has 1, 1.1 and (i). */
const NUMBERING = `
  <w:abstractNum w:abstractNumId="1">${level(0, "decimal", "%1.")}${level(1, "bullet", "o")}</w:abstractNum>
  <w:abstractNum w:abstractNumId="2">${level(0, "decimal", "%1")}${level(1, "decimal", "%1.%2")}${level(2, "lowerRoman", "Rule %3:")}</w:abstractNum>
  <w:num w:numId="1">${set("abstractNumId", 1)}</w:num>
  <w:num w:numId="2">${set("abstractNumId", 1)}<w:lvlOverride w:ilvl="0">${set("startOverride", 1)}</w:lvlOverride></w:num>
  <w:num w:numId="3">${set("abstractNumId", 2)}</w:num>`;

const TARGETS = { png: "media/map.png", emf: "media/map.emf", web: "https://example.com/a_(b)" };
const DOT = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==";

/** A Word file. `others` are more parts, such as `footnotes`, by the name of their first element. */
export function wordFile(body: string, others: Record<string, string> = {}): Promise<Buffer> {
  const zip = new JSZip();
  const parts = { document: `<w:body>${body}</w:body>`, styles: STYLES.join(""), numbering: NUMBERING, ...others };
  for (const [name, xml] of Object.entries(parts)) zip.file(`word/${name}.xml`, part(name, xml));
  const links = Object.entries(TARGETS).map(([id, target]) => `<Relationship Id="${id}" Type="x" Target="${target}"/>`);
  zip.file(
    "word/_rels/document.xml.rels",
    `<Relationships xmlns="${OFFICE}/package/2006/relationships">${links.join("")}</Relationships>`,
  );
  zip.file("word/media/map.png", DOT, { base64: true }).file("word/media/map.emf", "x");
  return zip.generateAsync({ type: "nodebuffer", compression: "DEFLATE" });
}
