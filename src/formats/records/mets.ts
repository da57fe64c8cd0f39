import { GleanerError } from "../../basics/errors.ts";
import type { CatalogueRecord, Document, FormatInput } from "../format.ts";
import { describeMarcXml } from "../marc/marcxml.ts";
import { describeTranskribus } from "../packages/transkribus.ts";
import { child, children, descendants, type Element, parseXml } from "../xml/tree.ts";
import { describeDublinCoreXml } from "./dublin-core.ts";
import { metsFiles } from "./mets-files.ts";
import { isOfKind, metsPages } from "./mets-pages.ts";
import { describeMods } from "./mods.ts";
import { recordOf } from "./record.ts";

export interface Mets {
  /** None for a microfilm reel, whose pages are test targets. */
  document?: Document;
  /** The address of every file that belongs to it, whether or not a page uses it. */
  files: string[];
}

const IGNORED = new Set(["techMD", "rightsMD", "digiprovMD", "structLink", "behaviorSec", "binData"]);
const WHOLE_TYPE = /issue|volume|monograph|newspaper|periodical|year|month|day|^group$/i;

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
  const pages = metsPages(maps, files);
  return { document: pages.length > 0 ? { record, pages } : { record }, files: addresses };
}

/** Most descriptive sections are about chapters or articles; the item's own are those of the outermost divisions. */
function describe(mets: Element, maps: Element[]): CatalogueRecord {
  const sections = new Map(descendants(mets, "dmdSec", "md").map((section) => [section.attributes.ID, section]));
  const logicalFirst = maps.toSorted(
    (one, other) => Number(isOfKind(other, /logical/i)) - Number(isOfKind(one, /logical/i)),
  );
  const divisions = logicalFirst.flatMap((map) => wholeDivisions(map).reverse());
  const named = divisions
    .flatMap(({ attributes }) => (attributes.DMDID ?? attributes.MDID ?? "").split(/\s+/).reverse())
    .flatMap((id) => sections.get(id) ?? []);
  const ofIssue = [...sections].filter(([id]) => /issue|print/i.test(id)).map(([, section]) => section);
  const own = [...new Set([...named, ...ofIssue.slice(0, 2)])];
  const records = (own.length > 0 ? own : [...sections.values()].slice(0, 1)).flatMap(describeSection);
  const label = mets.attributes.LABEL || divisions.find(({ attributes }) => attributes.LABEL)?.attributes.LABEL;
  // A newspaper's label runs on into the date and edition.
  const [, labelTitle, labelDate] = /^(.*?),? ?(\d{4}-\d\d-\d\d)/.exec(label ?? "") ?? [label, label];
  const { OBJID } = mets.attributes;
  const fallback = recordOf({ title: labelTitle, dates: labelDate, links: OBJID, aliases: OBJID });
  records.push(...descendants(mets, "trpDocMetadata").slice(0, 1).map(describeTranskribus));
  const record: CatalogueRecord = Object.assign({}, fallback, ...records.toReversed());
  const day = records.find(({ date }) => date) ?? (fallback.date ? fallback : undefined);
  if (day) {
    // An issue goes by its newspaper's title, without its own number, so that the issues of a title can be counted together.
    const stems = [...records, fallback].flatMap(({ title }) =>
      title && record.title?.startsWith(title) ? title : [],
    );
    const [title] = stems.sort((one, other) => one.length - other.length);
    Object.assign(record, { date: day.date, year: day.year, title });
  }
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
