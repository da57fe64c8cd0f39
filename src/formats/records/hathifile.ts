import type { Document, FormatInput } from "../format.ts";
import { HATHIFILE_ROW } from "../head.ts";
import { previewCells } from "../table/delimited.ts";
import { lineBatches } from "../text-pieces.ts";
import { fileNameOfHathiId } from "./hathi-id.ts";
import { recordOf, withoutIsbd } from "./record.ts";

/** The oldest hathifiles stop after the imprint; later ones add columns on the right. */
const FEWEST_COLUMNS = 13;
const COLUMN = {
  htid: 0,
  access: 1,
  rights: 2,
  record: 3,
  volume: 4,
  oclc: 7,
  title: 11,
  imprint: 12,
  year: 16,
  place: 17,
  language: 18,
  format: 19,
  author: 25,
};

/** HathiTrust's list of volumes: tab-separated, never quoted and without a header, unless a spreadsheet has saved it. */
export async function* readHathifile(input: FormatInput): AsyncGenerator<Document> {
  let number = 0;
  let columns: number | undefined;
  for await (const lines of lineBatches(input.chunks())) {
    for (const line of lines) {
      number++;
      const separator = HATHIFILE_ROW.exec(line)?.[1];
      if (!separator) {
        // Whatever stands above the first volume is a header.
        if (columns && /\w/.test(line) && !line.startsWith("htid")) input.onFault?.(`line ${number} is no volume`);
        continue;
      }
      const cells = separator === "\t" && line[0] !== '"' ? line.split("\t") : previewCells(line, separator, 1)[0];
      columns ??= cells.length;
      if (cells.length < FEWEST_COLUMNS || cells.slice(columns).some(Boolean)) {
        input.onFault?.(`line ${number} has ${cells.length} columns, not ${Math.max(columns, FEWEST_COLUMNS)}`);
        continue;
      }
      const id = cells[COLUMN.htid].trim();
      const year = cells[COLUMN.year];
      const record = recordOf({
        id,
        aliases: fileNameOfHathiId(id),
        title: withoutIsbd(cells[COLUMN.title]),
        authors: cells[COLUMN.author],
        // 9999 marks a date that HathiTrust could not settle, for which the imprint's first year would be a guess.
        dates: year ?? cells[COLUMN.imprint],
        languages: cells[COLUMN.language],
        links: `https://hdl.handle.net/2027/${id}`,
        fields: Object.fromEntries(
          (["volume", "imprint", "place", "format", "access", "rights", "record", "oclc"] as const).map((name) => [
            name,
            cells[COLUMN[name]],
          ]),
        ),
      });
      yield { record };
    }
  }
}
