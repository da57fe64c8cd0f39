import { GleanerError } from "../../basics/errors.ts";
import type { Document, FormatInput } from "../format.ts";
import { describeMarcXml, isMarcXml } from "../marc/marcxml.ts";
import { child, children, descendants, type Element, elementBatches, parseXml, rawText, textOf } from "../xml/tree.ts";
import { describeDublinCoreXml } from "./dublin-core.ts";
import { describeEndNoteXml, isEndNoteXml } from "./endnote-xml.ts";
import { interpretMets } from "./mets.ts";
import { describeMods } from "./mods.ts";

export interface OaiReply {
  documents: Document[];
  /** Absent on the last page. */
  resumptionToken?: string;
  total?: number;
  /** `noRecordsMatch` is no error, but an empty result. */
  error?: { code: string; message: string };
}

const PAYLOADS = ["record", "mods", "mets", "dc", "qualifieddc"];
const WANTED = new Set([...PAYLOADS, "error", "diagnostic"]);

/** MARCXML, MODS, Dublin Core and EndNote records, bare or within SRU and OAI-PMH replies. */
export async function* readXmlRecords(input: FormatInput): AsyncGenerator<Document> {
  let unknown = 0;
  for await (const batch of elementBatches(input.chunks(), { wanted: (name) => WANTED.has(name) })) {
    for (const element of batch) {
      const error = errorOf(element);
      if (error)
        throw new GleanerError(`it is the server's error reply ${error.code}: ${error.message || "no reason given"}`);
      if (!PAYLOADS.includes(element.name)) continue;
      const documents = await documentsOf(element);
      if (!documents) unknown++;
      for (const document of documents ?? []) yield document;
    }
  }
  if (unknown > 0) input.onFault?.(`${unknown} of its records are not in MARCXML, MODS, METS or Dublin Core`);
}

export async function parseOaiPmh(bytes: Buffer): Promise<OaiReply> {
  const reply = child(await parseXml([bytes]), "OAI-PMH");
  if (!reply) throw new GleanerError("it is not an OAI-PMH reply");
  const documents = await Promise.all(descendants(reply, "record").map(documentsOf));
  const [token] = descendants(reply, "resumptionToken");
  return {
    documents: documents.flatMap((found) => found ?? []),
    resumptionToken: rawText(token).trim() || undefined,
    total: Number(token?.attributes.completeListSize) || undefined,
    error: children(reply, "error").map(errorOf).find(Boolean),
  };
}

function errorOf(element: Element): OaiReply["error"] {
  if (element.name === "diagnostic") {
    return {
      code: textOf(child(element, "uri")),
      message: textOf(child(element, "message") ?? child(element, "details")),
    };
  }
  const { code } = element.attributes;
  return element.name === "error" && code !== "noRecordsMatch" ? { code, message: textOf(element) } : undefined;
}

/** Undefined for a record in a schema that Gleaner does not know. */
async function documentsOf(element: Element): Promise<Document[] | undefined> {
  if (element.name === "mods") return [{ record: describeMods(element) }];
  if (element.name === "mets") return [interpretMets(element).document ?? []].flat();
  if (isMarcXml(element)) {
    const record = describeMarcXml(element);
    return record ? [{ record }] : [];
  }
  if (isEndNoteXml(element)) return [{ record: describeEndNoteXml(element) }];
  if (element.name !== "record" || child(element, "title")) return [{ record: describeDublinCoreXml(element) }];
  const header = child(element, "header");
  if (header?.attributes.status === "deleted") return [];
  const documents = await unwrap(child(element, "metadata") ?? child(element, "recordData"));
  const id = textOf(child(header, "identifier"));
  // The repository's identifier is unique and lasting; the payload's may be neither.
  if (id && documents?.length === 1) {
    const { record } = documents[0];
    record.aliases = [...(record.id ? [record.id] : []), ...(record.aliases ?? [])];
    record.id = id;
  }
  return documents;
}

async function unwrap(wrapper: Element | undefined): Promise<Document[] | undefined> {
  // SRU may pack its record as an escaped string.
  const packed = children(wrapper).length === 0 && textOf(wrapper).startsWith("<");
  const holder = packed ? await parseXml([Buffer.from(rawText(wrapper))]) : wrapper;
  const payloads = descendants(holder, ...PAYLOADS);
  if (payloads.length === 0) {
    // Many schemas are Dublin Core terms under a root of their own.
    const terms = children(holder).find((root) => descendants(root, "title").length > 0);
    return terms && [{ record: describeDublinCoreXml(terms) }];
  }
  const found = await Promise.all(payloads.map(documentsOf));
  return found.some(Boolean) ? found.flatMap((documents) => documents ?? []) : undefined;
}
