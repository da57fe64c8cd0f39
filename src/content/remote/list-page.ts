import { crc32 } from "node:zlib";
import { GleanerError, messageOf } from "../../basics/errors.ts";
import type { CatalogueRecord } from "../../formats/format.ts";
import { isIiif, parseIiif } from "../../formats/json/iiif.ts";
import { parseInternetArchive } from "../../formats/json/internet-archive.ts";
import { isLocGov, parseLocGov } from "../../formats/json/loc-gov.ts";
import { type JsonObject, object, positive } from "../../formats/json/values.ts";
import { parseOaiPmh } from "../../formats/records/xml-records.ts";
import { readCatalogueTable } from "../../formats/table/catalogue.ts";
import type { ColumnNames } from "../../formats/table/catalogue-columns.ts";
import { table } from "../../formats/table/table.ts";
import type { Reply } from "../../sources/remote/request.ts";
import { webLink } from "../../sources/remote/web.ts";
import { garbled } from "../../sources/remote/web-error.ts";
import {
  archiveItem,
  archiveSearch,
  isLocItem,
  locItem,
  oaiAddress,
  oaiRequest,
  onSameService,
  withQuery,
} from "./addresses.ts";
import { all, documentsIn, inputFrom, isItem, jsonOf, type Opened, openReply } from "./reply.ts";

export interface Entry {
  record: CatalogueRecord;
  /** Where its pages are described. A mere record has none. */
  address?: string;
  /** Changes with that description, where the list has seen it. */
  stamp?: number;
}

/** What one reply tells of a collection. */
export interface ListPage {
  entries: Entry[];
  /** Its next page, and the collections within it. */
  further: string[];
  total?: number;
  /** Its collections may hold one another, so coming round to one again loses nothing. */
  isNested?: boolean;
  /** Its total counts exactly the entries of all its pages, so fewer mean that some are missing. */
  isCounted?: boolean;
}

export interface Listing {
  named: URL;
  /** Columns for a catalogue that is a table. */
  columns?: ColumnNames;
  /** The address was given as a catalogue, so a table of texts counts as its records. */
  describesOnly?: boolean;
  /** How many more entries the list has promised. */
  owed: number;
}

/** The service no longer knows the token or cursor. */
export class Expired extends GleanerError {}

export async function listPage(reply: Reply, asked: string, listing: Listing): Promise<ListPage> {
  const opened = await openReply(reply);
  const json = jsonOf(opened);
  const itself = (record: CatalogueRecord): ListPage => ({
    entries: [{ record, address: asked, stamp: crc32(reply.bytes) }],
    further: [],
  });
  if (opened.format.name === "OAI-PMH") return oaiPage(opened);
  if (json && isIiif(json)) {
    const { documents, members, next } = parseIiif(json);
    if (documents[0]?.pages) return itself(documents[0].record);
    const link = (address?: string): string | undefined => webLink(address, reply.address);
    const collections = members.filter(({ isCollection }) => isCollection).map(({ url }) => url);
    return {
      entries: documents.map(({ record }) => ({ record, address: link(record.fields?.manifest) })),
      further: [...collections, next].flatMap((address) => link(address) ?? []),
      isNested: next === undefined,
    };
  }
  if (json) {
    const page = isLocGov(json) ? locPage(json, asked, listing.named, itself) : archivePage(json, asked, listing);
    // Under load, both services answer with an empty list in place of an error.
    if (page.entries.length + page.further.length === 0 && (listing.owed > 0 || page.total)) {
      throw garbled("the server sent an empty page before the end of the list");
    }
    return page;
  }
  const documents = await (opened.format === table
    ? all(readCatalogueTable({ ...inputFrom(opened), columns: listing.columns }))
    : documentsIn(opened, { textOnly: true }));
  const isRecords = listing.describesOnly && documents.some(({ row }) => row !== undefined);
  return documents.some(isItem) && !isRecords
    ? itself(documents[0].record)
    : { entries: documents.map(({ record }) => ({ record })), further: [] };
}

async function oaiPage({ bytes, address }: Opened): Promise<ListPage> {
  const { documents, resumptionToken, total, error } = await parseOaiPmh(bytes).catch((fault) => {
    throw garbled(messageOf(fault));
  });
  const url = new URL(address);
  if (!url.searchParams.has("verb")) return { entries: [], further: [oaiAddress(url)] };
  if (error?.code === "badResumptionToken") throw new Expired("the repository's resumption token expired");
  if (error) throw new GleanerError(`the repository answered ${error.code}: ${error.message || "no reason given"}`);
  const entries = documents.map(({ record, pages }) => ({
    record,
    // Only METS has pages.
    address:
      pages && record.id && oaiRequest(address, { verb: "GetRecord", identifier: record.id, metadataPrefix: "mets" }),
  }));
  return { entries, total, further: resumptionToken ? [oaiRequest(address, { resumptionToken })] : [] };
}

function locPage(json: JsonObject, asked: string, named: URL, itself: (record: CatalogueRecord) => ListPage): ListPage {
  const { documents, next, total } = parseLocGov(json);
  if (isLocItem(new URL(asked))) return itself(documents[0]?.record ?? {});
  const entries = documents.map(({ record }) => {
    const link = record.aliases?.map((alias) => webLink(alias, asked)).find((url) => url && isLocItem(new URL(url)));
    return { record, address: link && locItem(link, asked) };
  });
  const following = webLink(next, asked);
  return {
    entries,
    total,
    isCounted: !named.searchParams.has("sp"),
    further: following ? [withQuery(onSameService(following, asked), { fo: "json" })] : [],
  };
}

function archivePage(json: JsonObject, asked: string, { named }: Listing): ListPage {
  const url = new URL(asked);
  if (json.error && url.searchParams.has("cursor")) throw new Expired("the search's cursor expired");
  if (!/^\/(?:metadata\/|services\/search\/|advancedsearch\.php)/.test(url.pathname)) {
    throw new GleanerError("it is JSON, but not IIIF or a reply of the Internet Archive or loc.gov");
  }
  const { documents, cursor, total } = parseInternetArchive(json);
  const [first] = documents;
  if (json.metadata && first?.record.fields?.mediatype === "collection") {
    return { entries: [], further: [archiveSearch(named, [`collection:${first.record.id}`, "mediatype:texts"])] };
  }
  const entries = documents.map(({ record }) => {
    const hasText = json.metadata || (record.fields?.mediatype ?? "texts") === "texts";
    return { record, address: hasText && record.id ? archiveItem(asked, record.id) : undefined };
  });
  // The older search API counts pages instead.
  const listed = (positive(object(json.response).start) ?? 0) + entries.length;
  const isPaged = json.response && entries.length > 0 && listed < (total ?? 0);
  const page = String(Number(url.searchParams.get("page") ?? 1) + 1);
  const withoutCount = new URL(asked);
  withoutCount.searchParams.delete("count");
  return {
    entries,
    total,
    isCounted: !json.metadata && Number(named.searchParams.get("page") ?? 1) <= 1 && !named.searchParams.has("cursor"),
    further: cursor ? [withQuery(withoutCount.href, { cursor })] : isPaged ? [withQuery(asked, { page })] : [],
  };
}
