import { inSlices } from "../basics/collections.ts";
import { type Cell, csvLine } from "../formats/table/spreadsheet-text.ts";
import { clearProgress, withoutControls } from "./progress.ts";
import { terminalTable } from "./terminal-table.ts";

const ROWS_PER_WRITE = 2000;

export function printText(text: string | Uint8Array): void {
  clearProgress();
  process.stdout.write(process.stdout.isTTY ? withoutControls(Buffer.from(text).toString()) : text);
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
  if (!json && process.stdout.isTTY) {
    const table = [[...brief], ...rows.map((row) => cellsOf(row, brief))];
    printText(rows.length > 0 ? terminalTable(table, process.stdout.columns || 100) : "There is nothing to list.\n");
    return;
  }
  const printer = rowPrinter(columns, json);
  for (const some of inSlices(rows, ROWS_PER_WRITE)) printer.add(some);
  printer.end();
}

/** Like `printRows`, for rows that come in batches. In a pipe, none is kept. */
export async function printBatches(
  batches: AsyncIterable<readonly object[]>,
  columns: readonly string[],
  options: { json?: boolean },
  brief: readonly string[] = columns,
): Promise<void> {
  if (!options.json && process.stdout.isTTY) {
    const rows: (readonly object[])[] = [];
    for await (const batch of batches) rows.push(batch);
    const all = rows.flat();
    printRows(
      all,
      columns,
      options,
      brief.filter((column) => all.length === 0 || all.some((row) => column in row)),
    );
    return;
  }
  let printer: RowPrinter | undefined;
  for await (const batch of batches) {
    printer ??= rowPrinter(columns, options.json);
    printer.add(batch);
  }
  (printer ?? rowPrinter(columns, options.json)).end();
}

interface RowPrinter {
  add(rows: readonly object[]): void;
  end(): void;
}

function rowPrinter(columns: readonly string[], json = false): RowPrinter {
  let printed = 0;
  const line = (row: object): string => {
    const cells = row as Record<string, Cell>;
    if (!json) return csvLine(columns.map((name) => rounded(cells[name])));
    const entries = columns.map((name) => [name, cells[name] ?? null]);
    return `${printed++ > 0 ? "," : ""}\n${JSON.stringify(Object.fromEntries(entries))}`;
  };
  printText(json ? "[" : csvLine(columns));
  return { add: (rows) => printText(rows.map(line).join("")), end: () => printText(json ? "\n]\n" : "") };
}

function cellsOf(row: object, names: readonly string[]): Cell[] {
  return names.map((name) => (row as Record<string, Cell>)[name]);
}

function rounded(cell: Cell): Cell {
  if (typeof cell !== "number" || Number.isInteger(cell)) return cell;
  return Number.isNaN(cell) ? null : Math.round(cell * 1e6) / 1e6;
}

/** Adds the column `page` if the rows are pages. */
export function withPage(rows: readonly { page?: number | null }[], columns: readonly string[]): string[] {
  return rows[0]?.page == null ? [...columns] : [...columns, "page"];
}
