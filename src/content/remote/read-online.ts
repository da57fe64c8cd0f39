import { GleanerError } from "../../basics/errors.ts";
import { idOfFile } from "../../catalogue/names.ts";
import type { Document } from "../../formats/format.ts";
import { isIiif, parseIiif } from "../../formats/json/iiif.ts";
import { isInternetArchive } from "../../formats/json/internet-archive.ts";
import { isLocGov, parseLocGov } from "../../formats/json/loc-gov.ts";
import { objects, strings } from "../../formats/json/values.ts";
import { formatOf } from "../../formats/read-documents.ts";
import { isWebLocation } from "../../sources/location.ts";
import { openFile } from "../../sources/open-file.ts";
import type { WebAccess } from "../../sources/remote/access.ts";
import { withWeb } from "../../sources/remote/web.ts";
import { garbled } from "../../sources/remote/web-error.ts";
import type { ReadOptions } from "../assembly/page-file.ts";
import { readDocuments } from "../documents.ts";
import { archiveBooks } from "./archive-books.ts";
import { iiifTexts } from "./iiif-texts.ts";
import { withWebImages } from "./page-images.ts";
import { fetchTexts, type Outline } from "./page-texts.ts";
import { all, documentsIn, isItem, jsonOf, type Opened, openReply } from "./reply.ts";

/** The items at an address, or in a local file that may download, with the texts that they link to. */
export function readOnline(location: string, access: WebAccess, options: ReadOptions): Promise<Document[]> {
  return withWeb(access, async (web) => {
    const outlines = isWebLocation(location)
      ? await web.read(
          location,
          async (reply) => remoteOutlines(await openReply(reply), location, options),
          access.since,
        )
      : await localOutlines(location, options);
    const documents: Document[] = [];
    for (const outline of outlines) {
      // A table from the web is read whole, so its rows are documents like any others.
      documents.push({ ...withWebImages(await fetchTexts(outline, web, options), outline), row: undefined });
    }
    return documents;
  });
}

async function remoteOutlines(opened: Opened, location: string, options: ReadOptions): Promise<Outline[]> {
  const described = serviceOutlines(opened, location);
  if (described) return described;
  // A scan or PDF names itself as its pages' image, and where a redirect led may not last.
  const documents = await documentsIn({ ...opened, address: location }, options);
  if (!documents.some(isItem)) throw new GleanerError("it describes no pages");
  const hasOwnId = documents.length > 1 || ["METS", "OAI-PMH"].includes(opened.format.name);
  return documents.map((document) => {
    const id = document.id ?? ((hasOwnId && document.record.id) || idOfFile(opened.name));
    return { document: { ...document, id }, base: opened.address };
  });
}

async function localOutlines(location: string, options: ReadOptions): Promise<Outline[]> {
  const file = openFile(location);
  const format = formatOf(await file.head(), file.name);
  const opened = format.name === "JSON" && { bytes: await file.bytes(), address: location, name: file.name, format };
  const described = opened && serviceOutlines(opened, "https://archive.org/");
  if (described) return described.map((outline) => ({ ...outline, document: { ...outline.document, id: undefined } }));
  const documents = await all(readDocuments(location, { ...options, web: undefined }, file));
  return documents.map((document) => ({ document, base: location }));
}

/** For one item of IIIF, loc.gov or the Internet Archive, whose files lie on the host of `archive`. */
function serviceOutlines(opened: Opened, archive: string): Outline[] | undefined {
  const json = jsonOf(opened);
  const base = opened.address;
  if (!json) return undefined;
  if (isIiif(json)) {
    const [document] = parseIiif(json).documents;
    return document?.pages && [{ document: { ...document, id: document.record.id }, base, ...iiifTexts(json) }];
  }
  if (isLocGov(json) && json.item) {
    const [{ record, pages = [] }] = parseLocGov(json).documents;
    const wholeTexts = objects(json.resources).flatMap((one) =>
      strings(one.djvu_xml_file, one.djvu_text_file, one.text_file, one.fulltext_file),
    );
    // An issue always has pages, so a reply that lists none is not to be kept as an item without text.
    if (pages.length + wholeTexts.length === 0 && record.id?.includes("_ed-"))
      throw garbled("the server listed no pages of this issue");
    return [{ document: { id: record.id, record, pages }, base, wholeTexts }];
  }
  return isInternetArchive(json) && json.metadata ? archiveBooks(json, archive) : undefined;
}
