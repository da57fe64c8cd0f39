import { GleanerError } from "../../basics/errors.ts";
import type { CatalogueRecord, Document, FormatInput } from "../format.ts";
import { lineBatches } from "../text-pieces.ts";
import { recordOf } from "./record.ts";

const TAGGED = /^\uFEFF?([A-Z][A-Z0-9]) {1,3}-(?: (.*)|\s*)$/s;
/** Tags whose untagged following lines are further values, not the same one running on. */
const LISTS = new Set(["KW", "UR", "AU", "A1"]);

export async function* readRis(input: FormatInput): AsyncGenerator<Document> {
  let tags: Map<string, string[]> | undefined;
  let last = "";
  let number = 0;
  for await (const lines of lineBatches(input.chunks())) {
    for (const line of lines) {
      const [, tag, value = ""] = TAGGED.exec(line) ?? [];
      if (tags && (tag === "ER" || (tag === "TY" && tags.has("TY")))) {
        yield { record: describe(tags) };
        tags = undefined;
      }
      if (!tags && tag && tag !== "ER") {
        tags = new Map();
        number++;
      }
      if (!tags) continue;
      last = tag ?? last;
      const values = tags.get(last) ?? [];
      tags.set(last, values);
      if (tag || LISTS.has(last)) values.push(tag ? value : line);
      else values.push(`${values.pop()} ${line}`);
    }
  }
  if (number === 0) throw new GleanerError("it holds no RIS record");
  if (!tags) return;
  input.onFault?.(`it may be cut short: its last record, number ${number}, has no ER line`);
  yield { record: describe(tags) };
}

function describe(tags: Map<string, string[]>): CatalogueRecord {
  const of = (...names: string[]): string[] => names.flatMap((name) => tags.get(name) ?? []);
  const authors = of("AU", "A1");
  return recordOf({
    id: of("ID"),
    aliases: [...of("UR", "AN"), ...of("L1")],
    title: of("TI", "T1", "CT", "BT", "ST"),
    authors: authors.length > 0 ? authors : of("A2", "ED"),
    dates: of("PY", "Y1", "DA"),
    languages: of("LA"),
    subjects: of("KW"),
    links: [...of("UR"), ...of("DO").map((doi) => (doi.startsWith("10.") ? `https://doi.org/${doi}` : doi))],
    fields: {
      type: of("TY"),
      publisher: of("PB"),
      place: of("CY"),
      journal: of("JF", "JO", "T2")[0],
      abstract: of("AB", "N2")[0],
    },
  });
}
