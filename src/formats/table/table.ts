import type { Format } from "../format.ts";

export const table: Format = {
  name: "table",
  recognises: (_head: Buffer, fileName: string): boolean => /\.(csv|tsv|tab|xlsx)$/i.test(fileName),
  load: async () => (await import("./catalogue.ts")).readCatalogueTable,
};
