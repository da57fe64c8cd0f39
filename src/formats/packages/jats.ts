import { FlowingText } from "../books/flowing-text.ts";
import type { Document, FormatInput } from "../format.ts";
import { doiLinks, recordOf } from "../records/record.ts";
import { child, children, descendants, type Element, parseXml, textOf } from "../xml/tree.ts";

const PARAGRAPH = /^(?:p|title|sec|disp-quote|verse-group|list-item|caption|fn)$/;
const LINE = /^(?:verse-line|break|tr)$/;

/** An article in JATS or a book's chapter in BITS. JSTOR's have no body, and are only records. */
export async function* readJats(input: FormatInput): AsyncGenerator<Document> {
  const [root] = children(await parseXml(input.chunks(), { ignored: new Set(["ref-list", "sub-article"]) }));
  const metas = descendants(root, "article-meta", "book-part-meta", "book-meta");
  const stem = input.name.replace(/\.n?xml$/i, "");
  const idsOf = (meta: Element): string[] =>
    children(meta)
      .filter(({ name }) => name.endsWith("-id"))
      .map(textOf);
  // The file of one chapter lists all the others too, and is named after its own.
  const own = metas.filter(
    (meta) => meta.name === "book-part-meta" && idsOf(meta).some((id) => id && stem.endsWith(id.replace("/", "_"))),
  );
  const used = [...own.slice(0, 1), ...metas.filter(({ name }) => name !== "book-part-meta")];
  const all = (...names: string[]): Element[] => used.flatMap((meta) => descendants(meta, ...names));
  const [people = []] = used
    .map((meta) => children(meta, "contrib-group").flatMap((group) => children(group, "contrib")))
    .filter(({ length }) => length > 0);
  const [journal] = descendants(root, "journal-meta");
  const customs = all("custom-meta").filter((custom) => textOf(child(custom, "meta-name")) === "lang");
  const record = recordOf({
    id: stem,
    title: all("title-group", "book-title-group").map((group) =>
      children(group)
        .filter(({ name }) => /^(?:article-|book-|sub)?title$/.test(name))
        .map(textOf)
        .filter(Boolean)
        .join(": "),
    ),
    authors: people.map(nameOf),
    dates: all("pub-date").map((date) => textOf(child(date, "year")) || textOf(date)),
    languages: [...customs.map((custom) => textOf(child(custom, "meta-value"))), root.attributes.lang],
    subjects: all("kwd").map(textOf),
    links: [...all("self-uri").map((link) => link.attributes.href ?? textOf(link)), ...doiLinks(used.flatMap(idsOf))],
    fields: {
      type: root.attributes["article-type"],
      journal: descendants(journal, "journal-title").map(textOf)[0],
      publisher: [...descendants(journal, "publisher-name"), ...all("publisher-name")].map(textOf),
      ...{
        volume: all("volume").map(textOf),
        issue: all("issue").map(textOf),
        page: [...all("fpage").slice(0, 1), ...all("lpage").slice(0, 1)].map(textOf).join("-"),
        abstract: all("abstract").map(textOf)[0],
      },
    },
  });
  const text = new FlowingText();
  for (const body of descendants(root, "body")) flow(body, text);
  yield text.toString() ? { record, pages: [{ text: text.toString() }] } : { record };
}

function nameOf(person: Element): string {
  const parts = ["surname", "given-names"].flatMap((part) => descendants(person, part).slice(0, 1).map(textOf));
  return parts.join(", ") || textOf(descendants(person, "string-name", "collab")[0]);
}

function flow({ name, content }: Element, text: FlowingText): void {
  if (name.endsWith("-meta")) return;
  for (const node of content) typeof node === "string" ? text.add(node) : flow(node, text);
  if (PARAGRAPH.test(name)) text.breakParagraph();
  else if (LINE.test(name)) text.breakLine();
  else if (name === "td" || name === "th") text.add(" ");
}
