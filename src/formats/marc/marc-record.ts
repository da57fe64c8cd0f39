import { groupBy } from "../../basics/collections.ts";
import type { CatalogueRecord } from "../format.ts";
import { recordOf, withoutIsbd } from "../records/record.ts";

export interface MarcField {
  tag: string;
  /** The second indicator. */
  kind: string;
  /** A control field has one subfield, with an empty code. */
  subfields: [code: string, value: string][];
}

/** Leader/06 of holdings, authority, classification and community records. */
const OTHER_RECORD_TYPES = "uvxyzwq";
const SUBJECT_TAGS = ["600", "610", "611", "630", "648", "650", "651", "653", "655", "689"];
/** Marks around an article that sorting skips: MARC's own, and those of German catalogues. */
const NON_SORTING = /[\u0088\u0089\u0098\u009c]|<<|>>/g;

/** The item that a MARC 21 record describes; none for a deleted record or one that is not bibliographic. */
export function describeMarc(leader: string, fields: MarcField[]): CatalogueRecord | undefined {
  if (leader[5] === "d" || OTHER_RECORD_TYPES.includes(leader[6] ?? "a")) return undefined;
  const byTag = groupBy(fields, ({ tag }) => tag);
  const read = (tags: string | string[], codes: string, separator = " "): string[] =>
    (typeof tags === "string" ? [tags] : tags).flatMap((tag) =>
      (byTag.get(tag) ?? []).map((field) => phrase(field, codes, separator)),
    );
  if (!byTag.has("245") && byTag.has("200")) return describeUnimarc(read);

  const fixed = byTag.get("008")?.[0].subfields[0]?.[1] ?? "";
  const firstDate = fixed.slice(7, 11);
  // Other second indicators of 264 date the copyright, the manufacture or the distribution.
  const published = (byTag.get("264") ?? []).filter(({ kind }) => kind === "1").map((field) => phrase(field, "c"));
  const links = read("856", "u");
  return recordOf({
    id: read("001", ""),
    aliases: [...links, ...read("974", "u"), ...read("010", "a").map((lccn) => lccn.replaceAll(" ", ""))],
    title: [...read("245", "abfgknp"), ...read(["130", "240", "246"], "a")],
    authors: read(byTag.has("100") || byTag.has("110") || byTag.has("111") ? ["100", "110", "111"] : "700", "abc"),
    dates: [/^\d{4}$/.test(firstDate) ? firstDate : "", ...published, ...read(["260", "264"], "c")],
    languages: [/^[a-z]{3}$/i.exec(fixed.slice(35, 38))?.[0], ...read("041", "a").map((codes) => codes.slice(0, 3))],
    subjects: read(SUBJECT_TAGS, "abtvxyz", " -- "),
    links,
    fields: {
      place: read(["260", "264"], "a"),
      publisher: read(["260", "264"], "b"),
      edition: read("250", "a"),
      extent: read("300", "a"),
    },
  });
}

/** French and Italian libraries put UNIMARC in the same containers. */
function describeUnimarc(
  read: (tags: string | string[], codes: string, separator?: string) => string[],
): CatalogueRecord {
  return recordOf({
    id: read("001", ""),
    aliases: read("856", "u"),
    title: read("200", "ae", " : "),
    authors: read(["700", "701", "710"], "ab", ", "),
    dates: [...read(["210", "214"], "d"), read("100", "a")[0]?.slice(9, 13)],
    languages: read("101", "a"),
    subjects: read(["600", "601", "606", "607", "608"], "axyz", " -- "),
    links: [...read("856", "u"), ...read("003", "")],
  });
}

function phrase({ subfields }: MarcField, codes: string, separator = " "): string {
  const values = subfields.filter(([code]) => codes.includes(code)).map(([, value]) => value.trim());
  return withoutIsbd(values.join(separator).replace(NON_SORTING, ""));
}
