import Papa from "papaparse";
import { GleanerError } from "../../basics/errors.ts";

export const SEPARATORS = [",", ";", "\t", "|"];

/** Splits CSV or TSV into cells. With `preview`, only that many rows are read and faults are let pass. */
export function splitCells(text: string, separator: string, preview = 0): string[][] {
  const parse = (fastMode: boolean): Papa.ParseResult<string[]> =>
    Papa.parse<string[]>(text, { delimiter: separator, newline: "\n", preview, fastMode });
  const { data, errors } = parse(false);
  if (separator === "\t" && text.includes('"')) {
    // Databases write TSV with no quoting at all, where a title's own opening quote would swallow the next rows.
    const literal = parse(true).data;
    if (errors.length > 0 || (literal.length > data.length && isEven(literal))) {
      return literal.map((cells) => cells.map(unquoted));
    }
  }
  if (errors.length > 0 && preview === 0) {
    throw new GleanerError(
      `row ${(errors[0].row ?? 0) + 1} has a quotation mark that is never closed, or text after the closing one; ` +
        'inside a quoted cell, write " twice',
    );
  }
  return data;
}

function isEven(rows: string[][]): boolean {
  const filled = rows.filter((cells) => cells.length > 1 || cells[0].includes('"'));
  return filled.every((cells) => cells.length === filled[0].length);
}

function unquoted(cell: string): string {
  return /^"(?:[^"]|"")*"$/.test(cell) ? cell.slice(1, -1).replaceAll('""', '"') : cell;
}
