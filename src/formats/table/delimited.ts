import Papa from "papaparse";
import { GleanerError } from "../../basics/errors.ts";
import { certainCells } from "./stray-quotes.ts";

export const SEPARATORS = [",", ";", "\t", "|"];

/** How a CSV or TSV file is divided. */
export interface Dialect {
  separator: string;
  /** The number of cells in its header. */
  width: number;
}

/** The first rows, with faults let pass. */
export function previewCells(text: string, separator: string, preview: number): string[][] {
  const { data, errors } = Papa.parse<string[]>(text, {
    delimiter: separator,
    newline: "\n",
    preview,
    fastMode: false,
  });
  return separator === "\t" && errors.length > 0 ? unquotedRows(text.split("\n", preview)) : data;
}

/**
 * Splits CSV or TSV into cells. Unless `text` is the file's end, it stops at a line end, and a row that it holds only the
 * start of is left as the `rest`.
 */
export function splitRows(
  text: string,
  dialect: Dialect,
  { isEnd = true, rowsBefore = 0 } = {},
): { rows: string[][]; rest: string } {
  const { separator, width } = dialect;
  // Databases write TSV with no quoting at all, where a title's own opening quote would swallow the next rows.
  const literal =
    separator === "\t" && width > 1 && text.includes('"') ? unquotedRows(text.replace(/\n$/, "").split("\n")) : [];
  if (literal.length > 0 && literal.every((cells) => cells.length === width || (cells.length === 1 && cells[0] === "")))
    return { rows: literal, rest: "" };
  const rows: string[][] = [];
  let at = 0;
  Papa.parse<string[]>(text, {
    ...{ delimiter: separator, newline: "\n", fastMode: false },
    step({ data, errors, meta }, parser): void {
      if (errors.length > 0) parser.abort();
      else if (meta.cursor > at) {
        rows.push(data);
        at = meta.cursor;
      }
    },
  });
  while (at < text.length) {
    const sound = soundRow(text, at, dialect);
    if (sound === "open" && !isEnd) break;
    const row = typeof sound === "object" ? sound : mendedRow(text, at, dialect);
    if (!row) {
      throw new GleanerError(
        `row ${rowsBefore + rows.length + 1} has a quotation mark that is never closed, or text after the closing one; ` +
          'inside a quoted cell, write " twice',
      );
    }
    rows.push(row.cells);
    at = row.end;
  }
  return { rows, rest: text.slice(at) };
}

interface ReadRow {
  cells: string[];
  /** Where the next row starts. */
  end: number;
}

/** After a fault, Papa Parse runs on through later rows, so from there each row is tried by itself. */
function soundRow(text: string, start: number, { separator, width }: Dialect): ReadRow | "open" | "faulty" {
  const cells: string[] = [];
  const lineEnd = text.indexOf("\n", start) + 1 || text.length;
  for (let at = start; ; at++) {
    const from = at;
    if (text[at] === '"') {
      do at = text.indexOf('"', at + 1) + 1;
      while (at > 0 && text[at] === '"');
      if (at === 0) return "open";
      cells.push(text.slice(from + 1, at - 1).replaceAll('""', '"'));
      while (text[at] === " ") at++;
    } else {
      while (at < text.length && text[at] !== separator && text[at] !== "\n") at++;
      cells.push(text.slice(from, at));
    }
    if (at >= text.length || text[at] === "\n") return { cells, end: at + 1 };
    // Stray marks can chain all later lines into one row, which would be read again from each of them.
    if (text[at] !== separator || (cells.length > width && at > lineEnd)) return "faulty";
  }
}

function mendedRow(text: string, start: number, { separator, width }: Dialect): ReadRow | undefined {
  const lineFrom = (from: number): string => text.slice(from, (text.indexOf("\n", from) + 1 || text.length + 1) - 1);
  const line = lineFrom(start);
  const end = start + line.length + 1;
  const cells = certainCells(line, separator, width);
  // A last cell that is still open may go on below, or have been cut off, unless a whole row follows.
  const mayGoOn = /^"[^"]*(?:"[^"]*"[^"]*)*$/.test(cells?.at(-1)?.slice(0, 10_000) ?? "");
  if (cells && (!mayGoOn || (width > 1 && certainCells(lineFrom(end), separator, width)))) return { cells, end };
  return separator === "\t" ? { cells: unquotedRows([line])[0], end } : undefined;
}

function unquotedRows(lines: string[]): string[][] {
  const unquoted = (cell: string): string => {
    const inner = cell.slice(1, -1);
    const isQuoted =
      cell.length > 1 && cell[0] === '"' && cell.endsWith('"') && !inner.replaceAll('""', "").includes('"');
    return isQuoted ? inner.replaceAll('""', '"') : cell;
  };
  return lines.map((line) => line.split("\t").map(unquoted));
}
