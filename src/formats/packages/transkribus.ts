import type { CatalogueRecord, Document, FormatInput } from "../format.ts";
import { recordOf } from "../records/record.ts";
import { children, type Element, parseXml, textOf } from "../xml/tree.ts";

/** The metadata.xml of an export. Its mets.xml has the same element. */
export async function* readTranskribusMetadata(input: FormatInput): AsyncGenerator<Document> {
  yield { record: describeTranskribus(children(await parseXml(input.chunks()))[0]) };
}

export function describeTranskribus(metadata: Element): CatalogueRecord {
  const of = (name: string): string[] => children(metadata, name).map(textOf);
  // Midnight where the document was catalogued, so half a day is added to reach the same date anywhere.
  const created = of("createdFromTimestamp").map((time) =>
    new Date(Number(time || Number.NaN) + 43_200_000).toJSON()?.slice(0, 4),
  );
  return recordOf({
    title: of("title"),
    authors: of("author"),
    dates: created,
    languages: of("language"),
    subjects: of("genre"),
    links: of("backlink"),
    fields: { writer: of("writer"), description: of("desc"), script: of("scriptType") },
  });
}
