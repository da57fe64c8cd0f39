import { posix } from "node:path";
import { unescape as unescapePath } from "node:querystring";
import { GleanerError } from "../../basics/errors.ts";
import { bufferBytes } from "../../sources/archives/bytes.ts";
import { listZip } from "../../sources/archives/zip.ts";
import type { Document, FormatInput, Page } from "../format.ts";
import { htmlText } from "../html/html.ts";
import { describeDublinCore, termsIn } from "../records/dublin-core.ts";
import type { Chunks } from "../text-pieces.ts";
import { descendants, type Element, parseXml, textOf } from "../xml/tree.ts";

/** EPUB 2 and 3. Each document of the spine is a page. */
export async function* readEpub(input: FormatInput): AsyncGenerator<Document> {
  const members = new Map((await listZip(bufferBytes(await input.bytes()))).map((member) => [member.name, member]));
  const open = (path: string): Chunks => {
    const member = members.get(path.normalize("NFC"));
    if (!member) throw new GleanerError(`the EPUB lacks its file ${path}`);
    return member.chunks();
  };
  const [rootFile] = descendants(await parseXml(open("META-INF/container.xml")), "rootfile");
  const packagePath = rootFile?.attributes["full-path"] ?? "content.opf";
  const contents = await parseXml(open(packagePath));
  const locked = members.has("META-INF/encryption.xml")
    ? descendants(await parseXml(open("META-INF/encryption.xml")), "CipherReference")
    : [];
  const lockedPaths = new Set(locked.map(({ attributes }) => pathOf(".", attributes.URI)));
  const items = new Map(descendants(contents, "item").map(({ attributes }) => [attributes.id, attributes]));
  const pages: Page[] = [];
  const spine = descendants(contents, "itemref")
    .map(({ attributes }) => items.get(attributes.idref))
    .filter((item) => item !== undefined)
    .filter((item) => /html|xml|oeb1/.test(item["media-type"] ?? "html"));
  for (const path of new Set(spine.map(({ href }) => pathOf(posix.dirname(packagePath), href)))) {
    if (lockedPaths.has(path)) throw new GleanerError("the EPUB is locked by DRM");
    pages.push({ text: (await htmlText(open(path))).text });
  }
  const [metadata] = descendants(contents, "metadata");
  const terms = (term: string): Element[] => termsIn(metadata, term);
  const record = describeDublinCore((term) => (term === "date" ? printDates(terms) : terms(term)).map(textOf));
  yield { record, pages };
}

/** An e-book's own dates say nothing of the book. Project Gutenberg and Standard Ebooks give no others. */
function printDates(terms: (term: string) => Element[]): Element[] {
  const original = terms("date").filter(({ attributes }) => /original/.test(attributes.event ?? ""));
  const isReissue = terms("identifier").some((identifier) => /gutenberg|standardebooks/i.test(textOf(identifier)));
  const published = terms("date").filter(({ attributes }) => (attributes.event ?? "publication") === "publication");
  return original.length > 0 || isReissue ? original : published;
}

function pathOf(folder: string, href = ""): string {
  return posix.join(folder, unescapePath(href.split("#")[0]));
}
