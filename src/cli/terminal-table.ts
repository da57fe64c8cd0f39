import type { Cell } from "../formats/table/spreadsheet-text.ts";

const NARROWEST_COLUMN = 12;
const GAP = "  ";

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
  const natural = columns.reduce((sum, column) => sum + column.width + GAP.length, -GAP.length);
  for (let excess = natural - width; excess > 0; excess--) {
    const [widest] = columns.filter(({ mayShrink }) => mayShrink).sort((one, other) => other.width - one.width);
    if (!widest || widest.width <= NARROWEST_COLUMN) break;
    widest.width--;
  }
  const fit = (text: string, { width, isNumeric }: (typeof columns)[number]): string => {
    if (text.length > width) return `${text.slice(0, width - 1)}…`;
    return isNumeric ? text.padStart(width) : text.padEnd(width);
  };
  const line = (row: number): string => columns.map((column) => fit(column.texts[row], column)).join(GAP);
  return table.map((_, row) => `${line(row).trimEnd()}\n`).join("");
}

function terminalCell(cell: Cell, hasFractions: boolean): string {
  if (typeof cell === "boolean") return cell ? "yes" : "no";
  if (typeof cell === "number") return Number.isNaN(cell) ? "" : cell.toFixed(hasFractions ? 3 : 0);
  return (cell ?? "").normalize("NFC").replace(/\s+/g, " ");
}
