import { GleanerError } from "../../errors.ts";
import type { CatalogueRecord, Document, FormatInput, Page } from "../format.ts";
import { describeMarcXml } from "../marc/marcxml.ts";
import { child, children, descendants, type Element, parseXml } from "../xml/tree.ts";
import { describeDublinCoreXml } from "./dublin-core.ts";
import { type MetsFile, metsFiles, rankedLinks } from "./mets-files.ts";
import { describeMods } from "./mods.ts";
import { recordOf } from "./record.ts";

export interface Mets {
  /** None for a microfilm reel, whose pages are test targets. */
  document?: Document;
  /** The address of every file that belongs to it, whether or not a page uses it. */
  files: string[];
}

const IGNORED = new Set(["amdSec", "structLink", "behaviorSec", "binData"]);
const PAGE_TYPE = /(?:^|[:_\s])(?:single|double)?(?:page|seite)$/i;
const WHOLE_TYPE = /issue|volume|monograph|newspaper|periodical|multivolume|year|month|day/i;

export async function* readMets(input: FormatInput): AsyncGenerator<Document> {
  const { document } = await parseMets(input);
  if (document) yield document;
}

export async function parseMets(input: FormatInput): Promise<Mets> {
  const [mets] = descendants(await parseXml(input.chunks(), { ignored: IGNORED }), "mets", "METS");
  if (!mets) throw new GleanerError("it has no <mets> element");
  return interpretMets(mets);
}

export function interpretMets(mets: Element): Mets {
  const files = metsFiles(mets);
  const addresses = [...files.values()].flatMap((file) => file.addresses);
  if (/microfilmReel/i.test(mets.attributes.TYPE ?? "")) return { files: addresses };
  const maps = descendants(mets, "structMap");
  const record = describe(mets, maps);
  const pages = pageDivisions(maps).map((division) => pageOf(division, files));
  return { document: pages.length > 0 ? { record, pages } : { record }, files: addresses };
}

function pageDivisions(maps: Element[]): Element[] {
  const isPhysical = ({ attributes }: Element): number =>
    Number(/physical/i.test(`${attributes.TYPE} ${attributes.LABEL}`));
  const outermost = (parent: Element, test: (division: Element) => boolean): Element[] =>
    children(parent, "div").flatMap((division) => (test(division) ? [division] : outermost(division, test)));
  const ranked = maps.toSorted((one, other) => isPhysical(other) - isPhysical(one));
  const holdsFiles = (division: Element): boolean => !child(division, "div") && Boolean(child(division, "fptr"));
  const isPage = (division: Element): boolean =>
    (PAGE_TYPE.test(division.attributes.TYPE ?? "") &&
      !children(division, "div").some((inner) => PAGE_TYPE.test(inner.attributes.TYPE ?? ""))) ||
    // Covers and plates have types of their own.
    holdsFiles(division);
  const pages = ranked.map((map) => outermost(map, isPage)).find((found) => found.length > 0) ?? [];
  const orders = pages.map(({ attributes }) => Number(attributes.ORDER));
  // Numbering that starts again in each section is no order of the whole.
  if (orders.some(Number.isNaN) || new Set(orders).size < orders.length) return pages;
  return pages.sort((one, other) => Number(one.attributes.ORDER) - Number(other.attributes.ORDER));
}

function pageOf(division: Element, files: Map<string, MetsFile>): Page {
  const pointers = descendants(division, "fptr").flatMap((pointer) => [pointer, ...descendants(pointer, "area")]);
  const ids = new Set(pointers.map(({ attributes }) => attributes.FILEID));
  return { text: "", links: rankedLinks([...ids].flatMap((id) => files.get(id) ?? [])) };
}

/** Most descriptive sections are about chapters or articles; the item's own are those of the outermost divisions. */
function describe(mets: Element, maps: Element[]): CatalogueRecord {
  const sections = new Map(descendants(mets, "dmdSec", "md").map((section) => [section.attributes.ID, section]));
  const logicalFirst = maps.toSorted(
    (one, other) =>
      Number(/logical/i.test(other.attributes.TYPE ?? "")) - Number(/logical/i.test(one.attributes.TYPE ?? "")),
  );
  const divisions = logicalFirst.flatMap((map) => wholeDivisions(map).reverse());
  const named = divisions
    .flatMap(({ attributes }) => (attributes.DMDID ?? attributes.MDID ?? "").split(/\s+/).reverse())
    .flatMap((id) => sections.get(id) ?? []);
  const records = (named.length > 0 ? [...new Set(named)] : [...sections.values()].slice(0, 1)).flatMap(
    describeSection,
  );
  const label = mets.attributes.LABEL || divisions.find(({ attributes }) => attributes.LABEL)?.attributes.LABEL;
  // A newspaper's label runs on into the date and edition.
  const [, labelTitle, labelDate] = /^(.*?),? ?(\d{4}-\d\d-\d\d)/.exec(label ?? "") ?? [label, label];
  const { OBJID } = mets.attributes;
  const fallback = recordOf({ title: labelTitle, dates: labelDate, links: OBJID, aliases: OBJID });
  const record: CatalogueRecord = Object.assign({}, fallback, ...records.toReversed());
  const day = records.find(({ date }) => date) ?? (fallback.date ? fallback : undefined);
  if (day) Object.assign(record, { date: day.date, year: day.year });
  record.language ??= commonestLanguage([...sections.values()]);
  return record;
}

/** The outermost division, and those within it that still stand for the whole, such as a newspaper's one issue. */
function wholeDivisions(map: Element): Element[] {
  const chain = children(map, "div").slice(0, 1);
  for (let inner = children(chain[0], "div"); inner.length === 1; inner = children(inner[0], "div")) {
    const isAnchor = child(chain.at(-1), "mptr") !== undefined;
    if (!isAnchor && !WHOLE_TYPE.test(inner[0].attributes.TYPE ?? "")) break;
    chain.push(inner[0]);
  }
  return chain;
}

function describeSection(section: Element): CatalogueRecord[] {
  const data = child(section, "mdWrap", "xmlData");
  if (!data) return [];
  const [inner] = descendants(data, "mods", "record", "dc");
  if (inner?.name === "mods") return [describeMods(inner)];
  return [(inner?.name === "record" && describeMarcXml(inner)) || describeDublinCoreXml(inner ?? data)];
}

function commonestLanguage(sections: Element[]): string | undefined {
  const counts = new Map<string, number>();
  for (const { language } of sections.flatMap(describeSection)) {
    if (language) counts.set(language, (counts.get(language) ?? 0) + 1);
  }
  return [...counts].sort((one, other) => other[1] - one[1])[0]?.[0];
}
