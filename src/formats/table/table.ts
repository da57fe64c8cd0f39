import type { Format } from "../format.ts";
import { openingOf } from "../head.ts";

const NAMING = /^"?(?:id|identifier|title|titel|titre|TI)"?$/i;
const USUAL = /^"?(?:year|jahr|date|author|autor|auteur|creator|text|AU)"?$/i;
const FEWEST = { cells: 3, evenLines: 3 };

export const table: Format = {
  name: "table",
  // Spreadsheets and databases also save tables as .txt.
  recognises: (head: Buffer, fileName: string): boolean =>
    /\.(?:csv|tsv|tab|xlsx?|xlsm|ods)$/i.test(fileName) ||
    (/\.(?:txt|dat)$/i.test(fileName) && opensAsTable(openingOf(head).text)),
  load: async () => (await import("./catalogue.ts")).readCatalogueTable,
};

/** By a header of the commonest headings, or by lines that all have as many cells. Prose has a blank after its commas. */
function opensAsTable(text: string): boolean {
  const first = /^[\w"\x80-\xff][^\r\n]*(?=[\r\n])/.exec(text)?.[0] ?? "";
  const separator = /[\t;,|](?! )/.exec(first)?.[0];
  if (!separator) return false;
  const header = first.split(separator);
  if (header.some((cell) => NAMING.test(cell)) && header.some((cell) => USUAL.test(cell))) return true;
  if (header.length < FEWEST.cells || header.some((cell) => !/^\S.{0,60}$/.test(cell))) return false;
  const lines = text.split(/[\r\n]+/).slice(0, -1);
  const isEven = (line: string): boolean => line.replace(/"[^"]*"/g, "").split(separator).length === header.length;
  return lines.length >= FEWEST.evenLines && lines.every(isEven);
}
