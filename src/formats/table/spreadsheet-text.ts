export type Cell = string | number | boolean | null | undefined;

/** A spreadsheet would run a cell that starts so. Leading apostrophes count, so that guarding can be undone. */
const FORMULA = /^'*[=+\-@\t\r]/;

/** What a spreadsheet leaves of a long number, such as 9,90004E+17. It no longer identifies anything. */
export const ROUNDED_NUMBER = /^\d[.,]\d+E\+?\d+$/i;

/** One line of CSV, in which text stays text when a spreadsheet opens it. */
export function csvLine(cells: readonly Cell[]): string {
  return `${cells.map(csvCell).join(",")}\n`;
}

export function csvText<Row>(rows: readonly Row[], columns: readonly (keyof Row & string)[]): string {
  return csvLine(columns) + rows.map((row) => csvLine(columns.map((column) => row[column] as Cell))).join("");
}

function csvCell(cell: Cell): string {
  if (typeof cell === "boolean") return cell ? "yes" : "no";
  if (typeof cell !== "string") return String(cell ?? "");
  const guarded = FORMULA.test(cell) ? `'${cell}` : cell;
  // Semicolons and tabs are quoted too, for the spreadsheets that split at them.
  return /[",;\t\n\r]/.test(guarded) ? `"${guarded.replaceAll('"', '""')}"` : guarded;
}

/** What a cell says, less the padding and the guards (`'=…`, `="…"`) that keep it text in a spreadsheet. */
export function cellText(cell: string): string {
  // A form feed at the start of a text is a blank page.
  const text = /^[ \t\n]*\f/.test(cell) ? cell.trimEnd() : cell.trim();
  if (text[0] === "'" && FORMULA.test(text)) return text.slice(1);
  return text[0] === "=" ? text.replace(/^="([^"]*)"$/, "$1") : text;
}
