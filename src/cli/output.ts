import { type Cell, csvLine } from "../formats/table/spreadsheet-text.ts";
import { clearProgress, withoutControls } from "./progress.ts";

const ROWS_PER_WRITE = 2000;
const NARROWEST_COLUMN = 12;
const GAP = "  ";

export function printText(text: string): void {
  clearProgress();
  process.stdout.write(process.stdout.isTTY ? withoutControls(text) : text);
}

export function printJson(value: unknown): void {
  printText(`${JSON.stringify(value, null, 2)}\n`);
}

/**
 * Prints results: a table on a terminal, CSV in a pipe, JSON with `--json`. A terminal is narrow, so it gets only the
 * `brief` columns if those are given.
 */
export function printRows(
  rows: readonly object[],
  columns: readonly string[],
  { json }: { json?: boolean },
  brief: readonly string[] = columns,
): void {
  const cellsOf = (row: object, names: readonly string[]): Cell[] => names.map((name) => (row as Record<string, Cell>)[name]);
  if (!json && process.stdout.isTTY) {
    printText(terminalTable([[...brief], ...rows.map((row) => cellsOf(row, brief))], process.stdout.columns || 100));
    return;
  }
  const line = (row: object, at: number): string => {
    const cells = cellsOf(row, columns);
    if (!json) return csvLine(cells.map((cell) => rounded(cell, 6)));
    const entries = columns.map((name, column) => [name, cells[column] ?? null]);
    return `${at > 0 ? "," : ""}\n${JSON.stringify(Object.fromEntries(entries))}`;
  };
  printText(json ? "[" : csvLine(columns));
  for (let start = 0; start < rows.length; start += ROWS_PER_WRITE) {
    printText(rows.slice(start, start + ROWS_PER_WRITE).map((row, at) => line(row, start + at)).join(""));
  }
  if (json) printText("\n]\n");
}

function rounded(cell: Cell, decimals: number): Cell {
  if (typeof cell !== "number" || Number.isInteger(cell)) return cell;
  return Number.isNaN(cell) ? null : Math.round(cell * 10 ** decimals) / 10 ** decimals;
}

/** Lines up the cells, cutting the widest columns short until a row fits `width`. Ids and numbers stay whole. */
export function terminalTable(table: Cell[][], width: number): string {
  const columns = table[0].map((heading, column) => {
    const cells = table.map((row) => row[column]);
    const hasFractions = cells.some((cell) => typeof cell === "number" && !Number.isInteger(cell));
    const texts = cells.map((cell) => terminalCell(cell, hasFractions));
    const isNumeric = cells.some((cell) => typeof cell === "number");
    const longest = texts.reduce((most, text) => Math.max(most, text.length), 0);
    return { texts, isNumeric, width: longest, mayShrink: !isNumeric && heading !== "id" && heading !== "region" };
  });
  for (let excess = columns.reduce((sum, column) => sum + column.width + GAP.length, -GAP.length - width); excess > 0; excess--) {
    const [widest] = columns.filter(({ mayShrink }) => mayShrink).sort((one, other) => other.width - one.width);
    if (!widest || widest.width <= NARROWEST_COLUMN) break;
    widest.width--;
  }
  const fit = (text: string, { width, isNumeric }: (typeof columns)[number]): string => {
    if (text.length > width) return `${text.slice(0, width - 1)}…`;
    return isNumeric ? text.padStart(width) : text.padEnd(width);
  };
  return table.map((_, row) => `${columns.map((column) => fit(column.texts[row], column)).join(GAP).trimEnd()}\n`).join("");
}

function terminalCell(cell: Cell, hasFractions: boolean): string {
  if (typeof cell === "boolean") return cell ? "yes" : "no";
  if (typeof cell === "number") return Number.isNaN(cell) ? "" : cell.toFixed(hasFractions ? 3 : 0);
  return (cell ?? "").normalize("NFC").replace(/\s+/g, " ");
}

/** Adds the column `page` if the rows are pages. */
export function withPage(rows: readonly { page?: number | null }[], columns: readonly string[]): string[] {
  return rows[0]?.page == null ? [...columns] : [...columns, "page"];
}
