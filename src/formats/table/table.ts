import type { Format } from "../format.ts";
import { openingOf } from "../head.ts";

/** A short first line of cells, of which one is an id or title and another a usual neighbour of those. */
const HEADER_LINE =
  /^(?=(?:[^\n]{0,2000}[\t;,|])?"?(?:id|identifier|title|titel|titre|TI)"?[\t;,|\r\n])(?=(?:[^\n]{0,2000}[\t;,|])?"?(?:year|jahr|date|author|autor|auteur|creator|text|AU)"?[\t;,|\r\n])[^\r\n]{5,4000}[\r\n]/i;

export const table: Format = {
  name: "table",
  // Spreadsheets and databases also save tables as .txt.
  recognises: (head: Buffer, fileName: string): boolean =>
    /\.(?:csv|tsv|tab|xlsx?|xlsm|ods)$/i.test(fileName) ||
    (/^[\w"]/.test(openingOf(head).text) && HEADER_LINE.test(openingOf(head).text)),
  load: async () => (await import("./catalogue.ts")).readCatalogueTable,
};
