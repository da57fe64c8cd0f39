import type { CatalogueRecord } from "../format.ts";
import { children, type Element, textOf } from "../xml/tree.ts";
import { isWebAddress, recordOf } from "./record.ts";

/** `values` gives what the source holds for a Dublin Core term, in lower case. */
export function describeDublinCore(values: (term: string) => string[]): CatalogueRecord {
  const creators = values("creator");
  return recordOf({
    aliases: values("identifier").filter((identifier) => isWebAddress(identifier) || !identifier.includes(" ")),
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

export function describeDublinCoreXml(element: Element): CatalogueRecord {
  const terms = children(element);
  return describeDublinCore((term) => terms.filter(({ name }) => name.toLowerCase() === term).map(textOf));
}
