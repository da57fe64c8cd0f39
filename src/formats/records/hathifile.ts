import type { Document, FormatInput } from "../format.ts";
import { lineBatches } from "../utf8-pieces.ts";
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

/** HathiTrust's list of volumes: tab-separated, never quoted, and usually without a header. */
export async function* readHathifile(input: FormatInput): AsyncGenerator<Document> {
  let number = 0;
  for await (const lines of lineBatches(input.chunks())) {
    for (const line of lines) {
      number++;
      const cells = line.split("\t");
      const id = cells[COLUMN.htid].trim();
      if (id === "htid" || line.trim() === "") continue;
      if (cells.length < FEWEST_COLUMNS) {
        input.onFault?.(`line ${number} has only ${cells.length} columns`);
        continue;
      }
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

/** HathiTrust's downloads spell an id's colons and slashes in characters that file systems allow. */
export function fileNameOfHathiId(id: string): string | undefined {
  const start = id.indexOf(".") + 1;
  const name = id.slice(0, start) + id.slice(start).replaceAll(":", "+").replaceAll("/", "=").replaceAll(".", ",");
  return name === id ? undefined : name;
}
