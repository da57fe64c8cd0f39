import { crc32 } from "node:zlib";
import { GleanerError } from "../basics/errors.ts";
import type { ContentIdentity } from "../catalogue/content-identity.ts";
import type { CatalogueRecord, Document, Page } from "../formats/format.ts";
import { table } from "../formats/table/table.ts";
import { WHOLE_BYTES } from "../sources/archives/bytes.ts";
import { isFolder, isWebLocation } from "../sources/location.ts";
import { fileProblem, type OpenFile, openFile } from "../sources/open-file.ts";
import type { WebAccess } from "../sources/remote/access.ts";
import { fileAt, type SourceFile } from "../sources/walk.ts";
import { detectLanguage } from "../text/detect-language.ts";
import { isSparseSketch, TextSketcher } from "../text/text-sketch.ts";
import { countWords } from "../text/word-counts.ts";
import { readDocuments, utf8Of } from "./documents.ts";
import { Faults } from "./faults.ts";
import type { ShapedPage } from "./stored-pages.ts";

export interface FileToRead extends SourceFile {
  needsLanguage: boolean;
  /** Its digest need not outlast this release's way of counting, so it can be taken from the far shorter counts. */
  isThrowaway: boolean;
  /** Its counts come back in memory that threads share, to be passed on without a copy. */
  sharesCounts?: boolean;
  web?: WebAccess;
}

/** All that a project keeps of a document. */
export interface CountedDocument extends ContentIdentity {
  id?: string;
  record: CatalogueRecord;
  digest: string;
  words: number;
  wordsOnly: boolean;
  counts: Uint8Array;
  pages: number;
  shapedPages: ShapedPage[];
}

export interface ReadFile extends SourceFile {
  /** How many bytes on disk it stands for, by which progress is measured. */
  weight?: number;
  documents: CountedDocument[];
  /** It is a catalogue, which the caller must stream into the project. */
  holdsRecords?: boolean;
}

const FORM_FEED = 12;
// A thread runs one job at a time, and nothing that a job returns points into a file's bytes.
const room = Buffer.allocUnsafe(WHOLE_BYTES);

export default async function readFiles(files: FileToRead[]): Promise<ReadFile[]> {
  const read: ReadFile[] = [];
  for (const file of files) {
    read.push(await readFile(file).catch((error) => ({ ...file, documents: [], problem: fileProblem(error) })));
  }
  if (files.some(({ sharesCounts }) => sharesCounts)) shareCounts(read.flatMap(({ documents }) => documents));
  return read;
}

function shareCounts(documents: readonly CountedDocument[]): void {
  const shared = new Uint8Array(new SharedArrayBuffer(documents.reduce((sum, { counts }) => sum + counts.length, 0)));
  let end = 0;
  for (const document of documents) {
    shared.set(document.counts, end);
    end += document.counts.length;
    document.counts = shared.subarray(end - document.counts.length, end);
  }
}

async function readFile(file: FileToRead): Promise<ReadFile> {
  const documents: CountedDocument[] = [];
  if (file.problem) return { ...file, documents };
  const opened = openFile(file.location, room);
  // Only the caller knows which columns the user named.
  if (table.recognises(Buffer.alloc(0), opened.name)) return { ...file, documents, holdsRecords: true };
  const faults = new Faults();
  for await (const document of readDocuments(
    file.location,
    { textOnly: true, onFault: faults.add, web: file.web },
    opened,
  )) {
    if (!document.pages && !document.utf8) return { ...file, documents: [], holdsRecords: true };
    documents.push(await count(document, file, opened));
  }
  return { ...file, documents, problem: faults.summary(), partly: documents.length > 0 };
}

async function count(document: Document, file: FileToRead, opened: OpenFile): Promise<CountedDocument> {
  const utf8 = utf8Of(document);
  const sketcher = file.isThrowaway ? undefined : new TextSketcher();
  const { words, counts } = countWords(utf8, sketcher?.add);
  const sketch = (words > 0 && sketcher?.finish()) || null;
  if (document.utf8 && words === 0) throw new GleanerError("it holds no words");
  const { record, pages = [] } = document;
  if (file.needsLanguage && words > 0) record.language ??= await detectLanguage(utf8);
  const shaped = await shapedPages(pages, file.location);
  const hasScans = shaped.some(({ image }) => image && !isWebLocation(image.location));
  return {
    id: document.id,
    checksum: hasScans ? await checksumOfScans(shaped, file, opened) : crc32(sketch ?? ""),
    sketch: sketch && hasScans && isSparseSketch(sketch) ? null : sketch,
    record,
    digest:
      words > 0
        ? `${utf8.length}-${crc32(file.isThrowaway ? counts : utf8)}`
        : await wordlessDigest(document, file, opened),
    words,
    wordsOnly: document.wordsOnly ?? false,
    counts,
    pages: document.utf8 ? countPages(utf8) : pages.length,
    shapedPages: shaped,
  };
}

async function shapedPages(pages: Page[], own: string): Promise<CountedDocument["shapedPages"]> {
  const shaped: CountedDocument["shapedPages"] = [];
  for (const [at, { image, layout, hasLayout = !!layout }] of pages.entries()) {
    const scan = image && image.location !== own && !isWebLocation(image.location) && (await fileAt(image.location));
    if (scan) Object.assign(image, { version: `${scan.size} ${scan.modified}`, changed: scan.changed });
    if (image || hasLayout) shaped.push({ number: at + 1, image, hasLayout });
  }
  return shaped;
}

/** Scans that lie in other files are not read on import, so only their sizes count. */
async function checksumOfScans(pages: readonly ShapedPage[], file: FileToRead, opened: OpenFile): Promise<number> {
  if (!pages.some(({ image }) => image?.location === file.location)) {
    return crc32(pages.map(({ image }) => image?.version?.split(" ")[0]).join());
  }
  const bytes = await opened.bytes();
  return crc32(bytes.subarray(bytes.length / 3, (2 * bytes.length) / 3));
}

/** Uncompressed scans all have one size, so the size alone would take the pages of two books for copies. */
async function wordlessDigest({ pages = [] }: Document, file: FileToRead, opened: OpenFile): Promise<string> {
  if (isWebLocation(file.location)) return `scans ${crc32(pages.map(({ image }) => image?.location).join())}`;
  const sample = isFolder(file.location) ? pages[pages.length >> 1]?.image?.location : file.location;
  const bytes = sample ? await (sample === file.location ? opened : openFile(sample)).bytes() : "";
  return `${file.size} bytes ${crc32(bytes)}`;
}

function countPages(utf8: Uint8Array): number {
  const bytes = Buffer.from(utf8.buffer, utf8.byteOffset, utf8.length);
  let pages = 1;
  for (let at = bytes.indexOf(FORM_FEED); at >= 0; at = bytes.indexOf(FORM_FEED, at + 1)) pages++;
  return pages;
}
