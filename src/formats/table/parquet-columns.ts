// hyparquet's own reader holds a whole row group, and pandas writes a million rows as one. Its pages are read one by one here.
import type { ColumnMetaData, RowGroup, SchemaElement } from "hyparquet";
import { parquetHeader, readPage } from "hyparquet/src/column.js";
import { convert, DEFAULT_PARSERS } from "hyparquet/src/convert.js";
import { getMaxDefinitionLevel, getMaxRepetitionLevel, getSchemaPath } from "hyparquet/src/schema.js";
import { compressors } from "hyparquet-compressors";
import { GleanerError } from "../../basics/errors.ts";
import type { Bytes } from "../../sources/archives/bytes.ts";
import { checkExpansion } from "../../sources/archives/faults.ts";
import { WRAPPER } from "./row-values.ts";
import type { SnappyPages } from "./snappy.ts";
import { rankAsText } from "./text-columns.ts";

type Decoder = Parameters<typeof readPage>[2];
/** The bytes of a page that `isLent` are overwritten by the next. */
type Page = ReturnType<typeof readPage> & { isLent?: boolean };
type SnappyFor = (column: string) => SnappyPages;

const HEADER_BYTES = 2 ** 14;
const LARGE_PAGE_BYTES = 2 ** 22;
const MOST_PAGE_VALUES = 50_000_000;
/** The steps by which Parquet spells a list, which are no part of a column's name. */
const LIST_STEPS = /\.(?:list|bag)\.(?:element|item|array_element|array)\b/g;

/** For each column of a row group, its value in each row. Pictures and vectors are left unread. */
export function parquetColumns(
  bytes: Bytes,
  schema: SchemaElement[],
  group: RowGroup,
  snappyFor: SnappyFor,
): { name: string; values: Iterator<unknown> }[] {
  const chunks = group.columns.flatMap(({ meta_data }) => meta_data ?? []);
  const topNames = new Set(chunks.map(({ path_in_schema }) => path_in_schema[0]));
  return chunks.flatMap((chunk) => {
    const schemaPath = getSchemaPath(schema, chunk.path_in_schema);
    const { element } = schemaPath[schemaPath.length - 1];
    const [top, ...inner] = chunk.path_in_schema.join(".").replace(LIST_STEPS, "").split(".");
    const isHoisted = WRAPPER.test(top) && inner.length > 0 && !topNames.has(inner[0]);
    const name = (isHoisted ? inner : [top, ...inner]).join(".");
    const isBinary = chunk.type === "BYTE_ARRAY" && !element.converted_type && !element.logical_type;
    const isVector = getMaxRepetitionLevel(schemaPath) > 0 && chunk.type !== "BYTE_ARRAY";
    if ((isBinary && rankAsText(name) < 0 && (inner.length > 0 || isLarge(chunk))) || isVector) return [];
    const parsers = { ...DEFAULT_PARSERS, stringFromBytes: (text: Uint8Array): Uint8Array => text };
    const decoder: Decoder = {
      ...chunk,
      pathInSchema: chunk.path_in_schema,
      element,
      schemaPath,
      parsers,
      compressors,
    };
    return { name, values: valuesOf(pagesOf(bytes, chunk, decoder, snappyFor), decoder) };
  });
}

/** Old writers do not mark their strings, so unmarked bytes count as such unless they are as large as pictures. */
function isLarge({ total_uncompressed_size, num_values }: ColumnMetaData): boolean {
  return total_uncompressed_size > 2000n * num_values;
}

function* pagesOf(bytes: Bytes, chunk: ColumnMetaData, decoder: Decoder, snappyFor: SnappyFor): Generator<Page> {
  let position = Number(chunk.dictionary_page_offset || chunk.data_page_offset);
  const end = Math.min(bytes.size, position + Number(chunk.total_compressed_size));
  let dictionary: Page["data"];
  while (position < end) {
    const { header, length } = headerAt(bytes, position, end);
    const size = header.compressed_page_size;
    const { num_values = 0 } =
      header.data_page_header ?? header.data_page_header_v2 ?? header.dictionary_page_header ?? {};
    if (!(size >= 0 && position + length + size <= end) || num_values > MOST_PAGE_VALUES)
      throw new GleanerError("its Parquet is damaged: a page does not fit its column");
    checkExpansion(header.uncompressed_page_size, size);
    const isLargeText =
      chunk.codec === "SNAPPY" && chunk.type === "BYTE_ARRAY" && header.uncompressed_page_size > LARGE_PAGE_BYTES;
    const lender = isLargeText ? snappyFor(chunk.path_in_schema.join(".")) : undefined;
    const read = (room?: Buffer): Buffer => bytes.read(position + length, size, room);
    const packed = lender?.take(size, header.uncompressed_page_size, read) ?? read();
    const own = lender ? { ...decoder, compressors: { SNAPPY: lender.uncompress } } : decoder;
    const page = readPage(readerOf(packed), header, own, dictionary, 0);
    position += length + size;
    if (header.type !== "DICTIONARY_PAGE") yield { ...page, isLent: isLargeText };
    else
      dictionary = Array.from(convert(page.data ?? [], decoder) as unknown[], (value) =>
        lender ? copyOf(value) : value,
      );
  }
}

function copyOf(value: unknown): unknown {
  return value instanceof Uint8Array ? Buffer.from(value) : value;
}

/** A header does not state its length, and may hold a whole text as its page's greatest value. */
function headerAt(
  bytes: Bytes,
  position: number,
  end: number,
): { header: ReturnType<typeof parquetHeader>; length: number } {
  for (let most = HEADER_BYTES; ; most *= 16) {
    const reader = readerOf(bytes.read(position, Math.min(most, end - position)));
    const isAll = most >= end - position;
    try {
      const header = parquetHeader(reader);
      if (isAll || reader.offset < most) return { header, length: reader.offset };
    } catch (error) {
      if (isAll) throw error;
    }
  }
}

function readerOf(bytes: Buffer): { view: DataView; offset: number } {
  return { view: new DataView(bytes.buffer, bytes.byteOffset, bytes.length), offset: 0 };
}

/** A list comes flat, with null for each empty entry, so that a blank page keeps its place. */
function* valuesOf(pages: Iterable<Page>, { schemaPath }: Decoder): Generator<unknown> {
  const filled = getMaxDefinitionLevel(schemaPath);
  const isList = getMaxRepetitionLevel(schemaPath) > 0;
  let list: unknown[] | undefined;
  for (const { data = [], definitionLevels, repetitionLevels, isLent } of pages) {
    if (!definitionLevels?.length) {
      for (const value of data) yield isLent ? copyOf(value) : value;
      continue;
    }
    for (let at = 0, next = 0; at < definitionLevels.length; at++) {
      const stored = definitionLevels[at] === filled ? data[next++] : null;
      const value = isLent ? copyOf(stored) : stored;
      if (!isList) yield value;
      else if (repetitionLevels?.[at]) list?.push(value);
      else {
        if (list) yield list;
        list = [value];
      }
    }
  }
  if (list) yield list;
}
