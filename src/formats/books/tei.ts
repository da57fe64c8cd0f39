import { GleanerError } from "../../basics/errors.ts";
import type { CatalogueRecord, Document, FormatInput } from "../format.ts";
import { recordOf } from "../records/record.ts";
import { child, children, descendants, type Element, elementBatches, textOf } from "../xml/tree.ts";
import { teiPages } from "./tei-text.ts";

const OPTIONS = { wanted: (name: string): boolean => /^(?:tei(?:\.2)?|ets)$/i.test(name), lowerCase: true };

/** TEI P4 and P5, a corpus of either, and the Text Creation Partnership's own schema. */
export async function* readTei(input: FormatInput): AsyncGenerator<Document> {
  const headers: CatalogueRecord[] = [];
  let hasText = false;
  for await (const batch of elementBatches(input.chunks(), OPTIONS)) {
    for (const tei of batch) {
      const texts = descendants(tei, "text", "group");
      const body = texts.length > 0 ? texts : descendants(tei, "sourcedoc");
      const record = describe(tei, body[0]);
      hasText ||= body.length > 0;
      if (body.length > 0) yield { record, pages: teiPages(body).map((text) => ({ text })) };
      else headers.push(record);
    }
  }
  if (!hasText && headers.length === 0) throw new GleanerError("it holds no <TEI> element");
  // Headers alone are a catalogue. Among texts they are items without pages, or the file would be taken for one too.
  for (const record of headers) yield hasText ? { record, pages: [] } : { record };
}

/** The header describes the electronic edition first, and the printed book under `sourceDesc`. */
function describe(tei: Element, text: Element | undefined): CatalogueRecord {
  const [header] = descendants(tei, "teiheader", "header");
  const file = child(header, "filedesc");
  const source = child(file, "sourcedesc");
  const statements = [child(file, "titlestmt"), ...descendants(source, "titlestmt", "monogr", "bibl")];
  const titles = statements.flatMap((statement) => {
    const all = children(statement, "title");
    const main = all.find(({ attributes }) => attributes.type === "main") ?? all[0];
    const further = all.filter((title) => title !== main && /^(?:sub|volume)/.test(title.attributes.type ?? ""));
    return [main, ...further]
      .map(textOf)
      .filter(Boolean)
      .map((part, at, parts) => (at === parts.length - 1 || /[.:!?]$/.test(part) ? part : `${part}.`))
      .join(" ");
  });
  const datesIn = (...parents: (Element | undefined)[]): Element[] =>
    parents.flatMap((parent) => descendants(parent, "date", "docdate"));
  const typed = (pattern: RegExp): Element[] =>
    descendants(source, "bibl", "date")
      .flatMap((element) => [element, ...datesIn(element)])
      .filter(({ attributes }) => pattern.test(attributes.type ?? ""));
  const dates = [
    // Where several sources are listed, one of them may be a modern reprint or a website.
    ...typed(/^(?:firstEdition|originalSource|printSource|print|publication)$/i).flatMap((element) =>
      element.name === "date" ? [element] : datesIn(element),
    ),
    ...datesIn(...descendants(source, "publicationstmt", "imprint").slice(-1), source),
    ...descendants(source, "origdate"),
    ...datesIn(child(header, "profiledesc", "creation"), ...descendants(child(text, "front"), "titlepage")),
  ];
  const identifiers = descendants(child(file, "publicationstmt"), "idno")
    .filter((idno) => children(idno).length === 0)
    .map(textOf);
  const languages = descendants(header, "language");
  return recordOf({
    id: tei.attributes.id,
    title: titles,
    authors: statements
      .map((statement) => children(statement, "author"))
      .find((authors) => authors.length > 0)
      ?.map(nameOf),
    dates: dates.flatMap((date) => [
      date.attributes.when,
      textOf(date),
      date.attributes.from,
      date.attributes.notbefore,
      date.attributes.value,
    ]),
    languages: [
      ...languages.flatMap((language) => [language.attributes.ident, language.attributes.id, textOf(language)]),
      text?.attributes.lang,
      tei.attributes.lang,
    ],
    subjects: descendants(descendants(header, "textclass")[0], "term", "item", "classcode").map(textOf),
    links: identifiers,
    fields: {
      place: descendants(source, "pubplace").map(textOf),
      publisher: descendants(source, "publisher").map(textOf),
    },
  });
}

function nameOf(author: Element): string {
  const part = (name: string): string => descendants(author, name).map(textOf).join(" ");
  return [part("surname"), part("forename")].filter(Boolean).join(", ") || textOf(author);
}
