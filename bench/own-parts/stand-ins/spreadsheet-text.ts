import Papa from "papaparse";
import type { Cell } from "../../../src/formats/table/spreadsheet-text.ts";

export * from "../../../src/formats/table/spreadsheet-text.ts";

export function csvLine(cells: readonly Cell[]): string {
  return `${Papa.unparse([cells], { escapeFormulae: true })}\n`;
}
