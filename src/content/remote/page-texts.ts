import { Readable } from "node:stream";
import { GleanerError, messageOf } from "../../basics/errors.ts";
import { decodeText } from "../../formats/decode-text.ts";
import type { Document, Page } from "../../formats/format.ts";
import type { JsonObject } from "../../formats/json/values.ts";
import type { Reply } from "../../sources/remote/request.ts";
import { type Web, webLink } from "../../sources/remote/web.ts";
import { isPassing } from "../../sources/remote/web-error.ts";
import { ownPages, type ReadOptions } from "../assembly/page-file.ts";
import { annotatedPage } from "./iiif-texts.ts";
import { documentsIn, jsonOf, openReply } from "./reply.ts";

/** An item as its description gives it, with the places to look for its text. */
export interface Outline {
  document: Document;
  /** What its links are relative to. */
  base: string;
  /** Each page's IIIF annotation lists, or their addresses. */
  annotations?: (string | JsonObject)[][];
  /** Files with the text of all its pages, best first. */
  wholeTexts?: string[];
  /** The scan of a page, counted from 0, where the description lists none. */
  imageOf?(at: number): string;
}

const PAGES_AT_ONCE = 3;

/** Fills in the pages that have no text yet. A page that cannot be had is reported, and costs only that page. */
export async function fetchTexts(outline: Outline, web: Web, options: ReadOptions): Promise<Document> {
  const { document, base, annotations = [], wholeTexts = [] } = outline;
  if (!document.pages) return document;
  const links = (addresses: readonly string[] = []): string[] => addresses.flatMap((link) => webLink(link, base) ?? []);
  const file = (address: string): Promise<Page[]> => web.read(address, (reply) => pagesIn(reply, options));
  const sources = document.pages.map(({ links: own, image }, at): (() => Promise<Page[]>)[] => [
    ...links(own?.texts).map((address) => () => file(address)),
    ...(annotations[at] ?? []).map((list) => async () => {
      const address = typeof list === "string" ? (webLink(list, base) ?? "") : base;
      const json =
        typeof list === "string"
          ? await web.read(address, async (reply) => jsonOf(await openReply(reply)) ?? {})
          : list;
      const textAt = (link: string): Promise<string> => web.read(webLink(link, address) ?? "", referencedText);
      return [await annotatedPage(json, image?.canvas ?? { width: 0, height: 0 }, textAt, options.textOnly)];
    }),
  ]);
  const fail = (what: string, error: unknown): Page[] => {
    // Whoever only wants to read must not be shown a blank for what may be there a minute later.
    if (!(error instanceof GleanerError) || (!options.onFault && isPassing(error))) throw error;
    options.onFault?.(`${what}: ${messageOf(error)}`);
    return [];
  };
  const listed = document.pages;
  const lookUp = (at: number): Promise<Page[]> | undefined =>
    listed[at].text || (options.onlyPage ?? at) !== at ? undefined : firstWithText(sources[at]);
  // All are awaited before any fault is thrown, since the cache closes then.
  const outcomes: PromiseSettledResult<Page[] | undefined>[] = await Readable.from(listed.keys())
    .map(async (at: number) => (await Promise.allSettled([lookUp(at)]))[0], { concurrency: PAGES_AT_ONCE })
    .toArray();
  const pages = outcomes.map((outcome, at) => {
    const found = outcome.status === "fulfilled" ? outcome.value : fail(`page ${at + 1}`, outcome.reason);
    return found ? merged(listed[at], found) : listed[at];
  });
  const isPagewise =
    options.onlyPage === undefined ? pages.some(({ text }) => text) : sources.some(({ length }) => length > 0);
  if (isPagewise || wholeTexts.length === 0) return { ...document, pages };
  const whole = await firstWithText(links(wholeTexts).map((address) => () => file(address))).catch((error) =>
    fail("its text", error),
  );
  if (pages.length === 0) return { ...document, pages: whole };
  // Text that is not divided as the scans are cannot be shown beside them, so it all goes with the first.
  const divided = whole.length === pages.length ? whole : [{ text: whole.map(({ text }) => text).join("\n") }];
  return { ...document, pages: pages.map((page, at) => merged(page, divided.slice(at, at + 1))) };
}

/** Europeana gives it as the `value` of a resource in JSON; other servers give plain text. */
async function referencedText(reply: Reply): Promise<string> {
  const opened = await openReply(reply);
  const json = jsonOf(opened);
  const text = json ? (json.value ?? json.chars) : opened.format.name === "plain text" && decodeText(opened.bytes);
  if (typeof text !== "string")
    throw new GleanerError(`${reply.address} is not the text that its annotations point to`);
  return text;
}

async function pagesIn(reply: Reply, { textOnly }: ReadOptions): Promise<Page[]> {
  // A blank page often has an empty text file.
  const isBlank = reply.bytes.length < 100 && reply.bytes.toString().trim() === "";
  if (isBlank && !/\.xml$/i.test(reply.address)) return [];
  const opened = await openReply(reply);
  if (["HTML", "JSON"].includes(opened.format.name))
    throw new GleanerError(`${reply.address} is not OCR or plain text`);
  return (await documentsIn(opened, { textOnly })).flatMap(ownPages);
}

/** Throws the first fault only if nothing gives text. A passing one ends the search, or chance would choose the text. */
async function firstWithText(sources: (() => Promise<Page[]>)[]): Promise<Page[]> {
  let fault: unknown;
  for (const source of sources) {
    try {
      const pages = await source();
      if (pages.some(({ text }) => text)) return pages;
      fault = null;
    } catch (error) {
      if (isPassing(error)) throw error;
      if (fault === undefined) fault = error;
    }
  }
  if (fault) throw fault;
  return [];
}

function merged(page: Page, found: Page[]): Page {
  if (found.length === 1) return { ...found[0], image: page.image, links: page.links };
  return { ...page, text: found.map(({ text }) => text).join("\n\n") };
}
