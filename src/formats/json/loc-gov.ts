import { GleanerError } from "../../basics/errors.ts";
import type { CatalogueRecord, Document, Page } from "../format.ts";
import { recordOf, withoutIsbd, withoutPaddedDay } from "../records/record.ts";
import { isObject, type JsonObject, list, object, objects, positive, string, strings } from "./values.ts";

export interface LocGovReply {
  documents: Document[];
  /** The address of the next page of results. */
  next?: string;
  total?: number;
}

export function isLocGov(json: JsonObject): boolean {
  const fromLoc = (item: JsonObject): boolean =>
    strings(item.id, item.url).some((address) => address.includes("loc.gov"));
  const results = json.results ?? object(json.content).results;
  return (
    "title" in object(json.item) ||
    (Array.isArray(results) && ("pagination" in json || objects(results).some(fromLoc))) ||
    fromLoc(json)
  );
}

/** An item, a resource, or a page of a search or collection. */
export function parseLocGov(value: unknown): LocGovReply {
  const json = object(value);
  if (!isLocGov(json)) throw new GleanerError("it is not a loc.gov item or list of results");
  const results = json.results ?? object(json.content).results;
  if (Array.isArray(results)) {
    const pagination = object(json.pagination);
    return {
      documents: objects(results).map((result) => ({ record: describe(result) })),
      next: string(pagination.next),
      total: positive(pagination.of),
    };
  }
  const pages = objects(json.resources).flatMap((resource) =>
    Array.isArray(resource.files) ? resource.files.map(pageOf) : [],
  );
  // A search result has an `item` of its own, which is only a summary.
  const record = describe("title" in json ? json : object(json.item));
  return { documents: [pages.length > 0 ? { record, pages } : { record }] };
}

function describe(item: JsonObject): CatalogueRecord {
  const addresses = strings(item.id, item.url).map(absolute);
  const [, path, page] =
    /\/(?:item|resource)\/([^?#]+?)\/?(?:\?(?:.*&)?sp=(\d+).*|[?#].*)?$/.exec(addresses[0] ?? "") ?? [];
  const imprint = strings(item.created_published, object(item.item).created_published).join(" ");
  // A bare year is padded to 1 January, and a bare month to its first day.
  const unpadded = (date: string): string =>
    /\bJan(?:uary|\.)? 1(?:st)?\b|\b1(?:st)? Jan/.test(imprint)
      ? date
      : withoutPaddedDay(date).replace(/^(\d{4}-\d\d)-01\b.*/, /\b1(?:st)?\b/.test(imprint) || !imprint ? "$&" : "$1");
  return recordOf({
    id: path ? [path.replaceAll("/", "_"), page].filter(Boolean).join("_") : addresses[0],
    aliases: [...addresses, ...strings(item.aka)],
    // An issue goes by its newspaper's title, so that the issues of a title can be counted together.
    title: strings(item.title).map((title) =>
      withoutIsbd(path?.includes("/ed-") ? title.replace(/, [A-Z][a-z]+ \d+, \d{4}.*/s, "") : title),
    ),
    authors: names(item.contributor_names ?? item.contributor ?? item.contributors),
    dates: [
      /\d{4}-\d\d-\d\d(?=\/ed-)/.exec(path ?? "")?.[0],
      ...[...strings(item.date, item.date_issued), ...names(item.dates)].map(unpadded),
      ...strings(item.created_published),
    ],
    languages: names(item.language ?? item.languages),
    subjects: names(item.subject_headings ?? item.subject ?? item.subjects),
    links: addresses.toReversed(),
    fields: {
      format: names(item.original_format),
      place: names(item.location),
      imprint,
      lccn: strings(item.number_lccn, item.library_of_congress_control_number),
    },
  });
}

/** One page's files, in each size and kind. */
function pageOf(value: unknown): Page {
  const files = objects(value);
  const ofType = (type: RegExp): JsonObject[] =>
    files.filter((file) => type.test(string(file.mimetype) ?? "") && string(file.url));
  const width = (file: JsonObject): number => positive(file.width) ?? 0;
  const [image] = ofType(/^image\/(?:jpeg|jp2|tiff|png)/).sort((one, other) => width(other) - width(one));
  const address = (file: JsonObject): string => absolute(string(file.url) ?? "");
  return {
    text: "",
    image: image && { location: address(image), width: positive(image.width), height: positive(image.height) },
    links: { texts: [...ofType(/xml/), ...ofType(/^text\/plain/)].map(address), images: [] },
  };
}

/** A facet is a list of names, or of objects whose one key is the name. */
function names(value: unknown): string[] {
  return list(value).flatMap((entry) =>
    isObject(entry) ? strings(entry.title ?? Object.keys(entry)) : strings(entry),
  );
}

function absolute(address: string): string {
  return address.startsWith("//") ? `https:${address}` : address;
}
