import { GleanerError, messageOf } from "../../basics/errors.ts";
import { bufferBytes } from "../../sources/archives/bytes.ts";
import { decodeText } from "../decode-text.ts";
import { isBinary } from "../plain-text.ts";
import { countKnownHeadings } from "./columns.ts";
import { SEPARATORS, splitCells } from "./delimited.ts";
import { cellText } from "./spreadsheet-text.ts";

export interface TableRow {
  /** As a spreadsheet numbers it. */
  number: number;
  cells: string[];
}

export interface Table {
  /** The worksheet's, in a workbook. */
  name?: string;
  /** Absent if no row holds a known heading; then every row is in `rows`. */
  header?: string[];
  rows: TableRow[];
}

const MOST_TABLE_BYTES = 500_000_000;
const ROWS_BEFORE_HEADER = 50;
const PREVIEW_CHARACTERS = 200_000;

/** The sheets of a CSV, TSV or xlsx file, without empty rows or whatever stands above the header. */
export async function readTables(bytes: Buffer, headings: Iterable<string>): Promise<Table[]> {
  if (bytes.length > MOST_TABLE_BYTES)
    throw new GleanerError("a table may hold 500 MB at most; split it into several files");
  const known = new Set(headings);
  const sheets = isZip(bytes) ? await workbookCells(bytes) : [{ cells: delimitedCells(bytes, known) }];
  return sheets
    .map(({ cells, ...named }) => ({ ...named, ...toTable(cells, known) }))
    .filter(({ header, rows }) => header || rows.length > 0);
}

function isZip(bytes: Buffer): boolean {
  return bytes.toString("latin1", 0, 4) === "PK\x03\x04";
}

async function workbookCells(bytes: Buffer): Promise<{ name: string; cells: string[][] }[]> {
  // Listing it applies the limits on what an archive may unpack to.
  await (await import("../../sources/archives/zip.ts")).listZip(bufferBytes(bytes));
  const { default: readWorkbook } = await import("read-excel-file/node");
  // Numbers stay as their digits, because 18 of them do not fit a double.
  const sheets = await readWorkbook(bytes, { parseNumber: (digits: string): string => digits }).catch((error) => {
    throw new GleanerError(`it is not a readable xlsx workbook (${messageOf(error)}); save it again as xlsx or CSV`);
  });
  const text = (value: unknown): string => (value instanceof Date ? value.toISOString() : String(value ?? ""));
  return sheets.map(({ sheet, data }) => ({ name: sheet, cells: data.map((row) => row.map(text)) }));
}

function delimitedCells(bytes: Buffer, known: ReadonlySet<string>): string[][] {
  if (isBinary(bytes)) throw new GleanerError("it is not a table that Gleaner reads; save it as CSV or xlsx");
  const text = decodeText(bytes).replace(/\r\n?/g, "\n");
  const start = text.slice(0, PREVIEW_CHARACTERS);
  const fits = SEPARATORS.map((separator) => {
    const rows = splitCells(start, separator, 2 * ROWS_BEFORE_HEADER);
    const { at, headings } = findHeader(rows, known);
    const width = headings > 0 ? rows[at].length : Math.max(...rows.map((cells) => cells.length));
    return { separator, headings, evenRows: width > 1 ? rows.filter((cells) => cells.length === width).length : 0 };
  });
  fits.sort((one, other) => other.headings - one.headings || other.evenRows - one.evenRows);
  return splitCells(text, fits[0].separator);
}

function findHeader(rows: string[][], known: ReadonlySet<string>): { at: number; headings: number } {
  const counts = rows.slice(0, ROWS_BEFORE_HEADER).map((cells) => countKnownHeadings(cells, known));
  const headings = Math.max(0, ...counts);
  return { at: headings > 0 ? counts.indexOf(headings) : -1, headings };
}

function toTable(sheet: string[][], known: ReadonlySet<string>): Table {
  const { at } = findHeader(sheet, known);
  const header = sheet[at]?.map(cellText);
  const rows: TableRow[] = [];
  for (let index = at + 1; index < sheet.length; index++) {
    const cells = sheet[index].map(cellText);
    // Exports that were pasted together repeat their header.
    const isHeader = header?.every((heading, column) => heading === cells[column]);
    // A table copied from Markdown brings its fence.
    if (!isHeader && cells[0] !== "```" && cells.some(Boolean)) rows.push({ number: index + 1, cells });
  }
  return { header, rows };
}
