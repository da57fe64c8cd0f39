import { isWebLocation } from "../../sources/location.ts";
import type { CatalogueRecord } from "../format.ts";
import { descendants, type Element, textOf } from "../xml/tree.ts";
import { recordOf } from "./record.ts";

/** `values` gives what the source holds for a Dublin Core term, in lower case. */
export function describeDublinCore(values: (term: string) => string[]): CatalogueRecord {
  const creators = values("creator");
  return recordOf({
    aliases: values("identifier").filter((identifier) => isWebLocation(identifier) || !identifier.includes(" ")),
    title: values("title"),
    authors: creators.length > 0 ? creators : values("contributor"),
    // Repositories add the time at which they took an item in as one more date.
    dates: [
      ...values("issued"),
      ...values("date").sort((one, other) => Number(/T\d\d:/.test(one)) - Number(/T\d\d:/.test(other))),
      ...values("created"),
    ],
    languages: values("language"),
    subjects: values("subject"),
    links: values("identifier"),
    fields: { publisher: values("publisher"), type: values("type") },
  });
}

/** Early Dublin Core spelled its terms with a capital. */
export function termsIn(element: Element | undefined, term: string): Element[] {
  return descendants(element, term, term[0].toUpperCase() + term.slice(1));
}

export function describeDublinCoreXml(element: Element): CatalogueRecord {
  return describeDublinCore((term) => termsIn(element, term).map(textOf));
}
