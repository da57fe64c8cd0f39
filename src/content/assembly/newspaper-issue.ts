import type { Document } from "../../formats/format.ts";

/** An NDNP issue has one id, whether it comes from a batch, a bulk download of OCR or loc.gov. */
export function asNewspaperIssue(document: Document, lccn: string, date: string, edition: string): Document {
  const { record } = document;
  const id = `${lccn}_${date}_ed-${edition}`;
  const link = `https://www.loc.gov/item/${lccn}/${date}/ed-${edition}/`;
  const fields = { ...record.fields, lccn, edition };
  return { ...document, id, record: { title: lccn, link, ...record, date, year: Number(date.slice(0, 4)), fields } };
}
