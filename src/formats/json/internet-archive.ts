import { groupBy } from "../../basics/collections.ts";
import { GleanerError } from "../../basics/errors.ts";
import type { CatalogueRecord, Document, FormatInput } from "../format.ts";
import { recordOf, withoutPaddedDay } from "../records/record.ts";
import { children, parseXml, textOf } from "../xml/tree.ts";
import { DERIVED_TEXTS } from "./archive-files.ts";
import { type JsonObject, object, objects, positive, string, strings } from "./values.ts";

export interface InternetArchiveReply {
  documents: Document[];
  /** The scrape API's way to the next page. */
  cursor?: string;
  total?: number;
  /** The names of an item's files that hold its text, best first: those with pages before those without. */
  textFiles: string[];
}

export const TEXT_ENDINGS = [...DERIVED_TEXTS, ".txt"];
/** How the Archive names the files that it derives from a book, less the extension. */
const DERIVED = ["_djvu", "_hocr", "_chocr", "_abbyy", "_text"];

export function isInternetArchive(json: JsonObject): boolean {
  const identified = (value: unknown): boolean => objects(value).some((row) => typeof row.identifier === "string");
  const emptyScrape = Array.isArray(json.items) && json.count === 0;
  return (
    identified([json, json.metadata, json.result]) ||
    identified(json.items) ||
    emptyScrape ||
    "docs" in object(json.response)
  );
}

/** A reply of the metadata, advanced search or scrape API. */
export function parseInternetArchive(value: unknown): InternetArchiveReply {
  const json = object(value);
  if (!isInternetArchive(json)) {
    throw new GleanerError(
      string(json.error)
        ? `the Internet Archive answered: ${string(json.error)}`
        : "it describes no Internet Archive item",
    );
  }
  const response = object(json.response);
  const rows = objects(response.docs ?? json.items ?? json.metadata ?? json.result ?? json);
  const names = objects(json.files)
    .filter((file) => string(file.private) !== "true")
    .flatMap((file) => strings(file.name));
  return {
    documents: rows.map((row) => ({ record: describe(row) })),
    cursor: string(json.cursor),
    total: positive(response.numFound ?? json.total),
    textFiles: [
      ...new Set(
        TEXT_ENDINGS.flatMap((ending) => names.filter((name) => name.endsWith(ending) && !name.endsWith("_meta.txt"))),
      ),
    ],
  };
}

/** The `_meta.xml` that comes with every download. */
export async function* readInternetArchiveXml(input: FormatInput): AsyncGenerator<Document> {
  const fields = groupBy(children(children(await parseXml(input.chunks()))[0]), ({ name }) => name);
  yield { record: describe(Object.fromEntries([...fields].map(([name, values]) => [name, values.map(textOf)]))) };
}

function describe(row: JsonObject): CatalogueRecord {
  const id = string(row.identifier);
  return recordOf({
    id,
    aliases: id && DERIVED.map((ending) => id + ending),
    title: strings(row.title),
    authors: strings(row.creator),
    // Only the search index pads a bare year, and it adds a time.
    dates: strings(row.date, row.year).map((date) => (date.includes("T") ? withoutPaddedDay(date) : date)),
    languages: strings(row.language),
    subjects: strings(row.subject),
    links: id && `https://archive.org/details/${id}`,
    fields: Object.fromEntries(
      ["publisher", "volume", "collection", "mediatype", "contributor"].map((name) => [name, strings(row[name])]),
    ),
  });
}
