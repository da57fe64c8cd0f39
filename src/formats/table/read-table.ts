import { GleanerError } from "../../basics/errors.ts";
import { decodeText } from "../decode-text.ts";
import type { FormatInput } from "../format.ts";
import { LIMITS } from "../limits.ts";
import { isBinary } from "../plain-text.ts";
import { textPieces } from "../text-pieces.ts";
import { countKnownHeadings } from "./columns.ts";
import { type Dialect, previewCells, SEPARATORS, splitRows } from "./delimited.ts";
import { cellText } from "./spreadsheet-text.ts";
import { isWorkbook, workbookSheets } from "./workbook.ts";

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
/** A file is split in pieces of about this size, each of which is sound or refused as a whole. */
const PIECE_BYTES = 2 ** 22;

/** The sheets of a CSV, TSV, xlsx, ods or xls file, without empty rows or whatever stands above the header. */
export async function readTables(bytes: Buffer, headings: Iterable<string>): Promise<Table[]> {
  if (bytes.length > MOST_TABLE_BYTES)
    throw new GleanerError("a table may hold 500 MB at most; split it into several files");
  const known = new Set(headings);
  const delimited = (text: string): string[][] => splitRows(text, dialectOf(text, known)).rows;
  const sheets = isWorkbook(bytes) ? await workbookSheets(bytes) : [{ cells: delimited(tableText(bytes)) }];
  return sheets
    .map(({ cells, ...named }) => ({ ...named, ...toTable(cells, known) }))
    .filter(({ header, rows }) => header || rows.length > 0);
}

/** Like `readTables`, but CSV and TSV of any size come some rows at a time, each time with the same `header`. */
export async function* streamTables(input: FormatInput, headings: Iterable<string>): AsyncGenerator<Table> {
  const known = new Set(headings);
  let head: Buffer = Buffer.alloc(0);
  for await (head of input.chunks()) break;
  if (isWorkbook(head) || isBinary(head)) return yield* await readTables(await input.bytes(), known);
  let dialect: Dialect | undefined;
  let header: string[] | undefined;
  let rowsBefore = 0;
  let rest = "";
  const tableOf = (pieces: Buffer[], isEnd: boolean): Table[] => {
    const text = rest + tableText(Buffer.concat(pieces.splice(0)));
    dialect ??= dialectOf(text, known);
    const split = splitRows(text, dialect, { isEnd: isEnd || rest.length > LIMITS.tokenBytes, rowsBefore });
    const table = header ? { header, rows: bodyRows(split.rows, header, rowsBefore) } : toTable(split.rows, known);
    header = table.header;
    rest = split.rest;
    rowsBefore += split.rows.length;
    return header || table.rows.length > 0 ? [table] : [];
  };
  const pieces: Buffer[] = [];
  let waiting = 0;
  for await (const piece of textPieces(input.chunks(), 0x0a)) {
    // An unfinished row is split again only once there is twice as much, which keeps the work linear.
    if (waiting >= Math.max(PIECE_BYTES, rest.length) && piece.at(-1) === 0x0a) {
      yield* tableOf(pieces, false);
      if (!header) return;
      waiting = 0;
    }
    waiting += piece.length;
    pieces.push(piece);
  }
  yield* tableOf(pieces, true);
}

function tableText(bytes: Buffer): string {
  if (isBinary(bytes)) throw new GleanerError("it is not a table that Gleaner reads; save it as CSV or xlsx");
  const text = decodeText(bytes);
  return text.includes("\r") ? text.replace(/\r\n?/g, "\n") : text;
}

function dialectOf(text: string, known: ReadonlySet<string>): Dialect {
  const start = text.slice(0, PREVIEW_CHARACTERS);
  const fits = SEPARATORS.map((separator) => {
    const rows = previewCells(start, separator, 2 * ROWS_BEFORE_HEADER);
    const { at, headings } = findHeader(rows, known);
    const width = headings > 0 ? rows[at].length : Math.max(...rows.map((cells) => cells.length));
    const evenRows = width > 1 ? rows.filter((cells) => cells.length === width).length : 0;
    return { separator, width, headings, evenRows };
  });
  return fits.sort((one, other) => other.headings - one.headings || other.evenRows - one.evenRows)[0];
}

function findHeader(rows: string[][], known: ReadonlySet<string>): { at: number; headings: number } {
  const counts = rows.slice(0, ROWS_BEFORE_HEADER).map((cells) => countKnownHeadings(cells, known));
  const headings = Math.max(0, ...counts);
  return { at: headings > 0 ? counts.indexOf(headings) : -1, headings };
}

function toTable(sheet: string[][], known: ReadonlySet<string>): Table {
  const { at } = findHeader(sheet, known);
  if (sheet[at]?.length > LIMITS.columns)
    throw new GleanerError("it has over 20,000 columns; save only those that are needed");
  const header = sheet[at]?.map(cellText);
  return { header, rows: bodyRows(sheet.slice(at + 1), header, at + 1) };
}

function bodyRows(sheet: string[][], header: string[] | undefined, rowsBefore: number): TableRow[] {
  const rows: TableRow[] = [];
  for (let index = 0; index < sheet.length; index++) {
    const cells = sheet[index].map(cellText);
    // Exports that were pasted together repeat their header.
    const isHeader = header?.every((heading, column) => heading === cells[column]);
    // A table copied from Markdown brings its fence.
    if (!isHeader && cells[0] !== "```" && cells.some(Boolean)) rows.push({ number: rowsBefore + index + 1, cells });
  }
  return rows;
}
