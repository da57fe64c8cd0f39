import { GleanerError } from "../../basics/errors.ts";
import type { Document, FormatInput, Page } from "../format.ts";
import { describeDublinCoreXml } from "../records/dublin-core.ts";
import type { Mets } from "../records/mets.ts";
import { child, children, descendants, type Element, parseXml, textOf } from "../xml/tree.ts";

export async function* readDidl(input: FormatInput): AsyncGenerator<Document> {
  yield (await parseDidl(input)).document as Document;
}

/** MPEG-21 DIDL as Delpher writes it: an issue or book, with an inner item for each page and each article. */
export async function parseDidl(input: FormatInput): Promise<Mets> {
  const whole = child(descendants(await parseXml(input.chunks()), "DIDL")[0], "Item");
  if (!whole) throw new GleanerError("its DIDL has no item");
  const [terms = whole] = resourcesOf(whole).flatMap((resource) => children(resource));
  const record = describeDublinCoreXml(terms);
  // `issued` gives the years in which the newspaper ran.
  const { year, date } = describeDublinCoreXml({ ...terms, content: children(terms, "date") });
  if (year) Object.assign(record, { year, date });
  const pages = children(whole, "Item").flatMap((item): Page[] => {
    const ofKind = (kind: RegExp): string[] =>
      children(item, "Component")
        .flatMap((component) => children(component, "Resource").map((resource) => ({ component, resource })))
        .filter(({ component, resource }) =>
          kind.test([component.attributes.identifier, ...addressesOf(resource)].join(" ")),
        )
        .flatMap(({ resource }) => addressesOf(resource));
    const links = { texts: ofKind(/[:_]alto\b/i), images: ofKind(/:image\b|\.jp2\b/i) };
    return links.texts.length + links.images.length > 0 ? [{ text: "", links }] : [];
  });
  const files = descendants(whole, "Resource").flatMap(({ attributes }) => attributes.filename ?? []);
  return { document: pages.length > 0 ? { record, pages } : { record }, files };
}

/** The text of one article, which is an item only where its issue's pages are missing. */
export async function* readDelpherArticle(input: FormatInput): AsyncGenerator<Document> {
  const [root] = children(await parseXml(input.chunks()));
  const text = children(root).map(textOf).filter(Boolean).join("\n\n");
  yield { record: { title: textOf(child(root, "title")) || undefined }, pages: [{ text }] };
}

function resourcesOf(item: Element): Element[] {
  return children(item, "Component").flatMap((component) => children(component, "Resource"));
}

function addressesOf({ attributes }: Element): string[] {
  return [attributes.filename, attributes.ref].filter(Boolean);
}
