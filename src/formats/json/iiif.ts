import { GleanerError } from "../../basics/errors.ts";
import type { CatalogueRecord, Document, Page } from "../format.ts";
import { recordOf } from "../records/record.ts";
import { isObject, type JsonObject, list, object, objects, positive, string, strings, withoutHtml } from "./values.ts";

export interface Iiif {
  /** A manifest's one item, or a record for each manifest that a collection lists. */
  documents: Document[];
  members: { url: string; isCollection: boolean }[];
  /** The first or next page of a paged collection. */
  next?: string;
}

/** Metadata labels are free text, in the library's language. Each list starts with the surest. */
const LABELS = {
  title: [/^(?:title|titel|titre|titolo|t[ií]tulo)$/],
  author: [/^(?:author|creator|autor|auteur|autore|verfasser|urheber|cr[ée]ateur)/, /^(?:contributor|artist)/],
  date: [
    /^(?:(?:publication|issue) (?:date|year)|(?:date|year) (?:of )?(?:publi|issue)|erscheinungs(?:jahr|datum)|date d.[ée]dition)/,
    /^(?:dates?|year|jahr|datum|datierung|ann[ée]e|anno|data|fecha|jaar|entstehungs(?:jahr|zeit|datum))(?:\(s\))?$/,
    /^(?:date (?:statement|created|of origin|range)|creation date|created|published|publication|imprint|erschienen|entstehung|issued)/,
  ],
  language: [/^(?:(?:text )?language|sprache|langue|lingua|idioma|taal)/],
  subject: [/^(?:subject|topic|genre|keyword|schlagw|thema|gattung|sujet|soggett|materia\b)/],
};
/** Best first. XML with no profile counts only if its address or label says that it is OCR. */
const OCR_KINDS = [/alto/i, /page\+xml|pagecontent/i, /hocr/i, /^(?:text|application)\/xml ocr$/i, /text\/plain/i];
/** As in Open ONI and the old Chronicling America: /lccn/sn83030213/1865-04-15/ed-1.json. */
const NEWSPAPER_ISSUE = /\/([^/]+)\/(\d{4}-\d\d-\d\d)\/ed-(\d+)(?:\.json|\/|$)/;

export function isIiif(json: JsonObject): boolean {
  return /^(?:Manifest|Collection)$/i.test(typeOf(json));
}

/** Presentation API 2 and 3. */
export function parseIiif(json: unknown): Iiif {
  if (!isObject(json) || !isIiif(json)) throw new GleanerError("it is not a IIIF manifest or collection");
  if (/manifest/i.test(typeOf(json))) {
    const canvases = objects(json.items ?? objects(json.sequences)[0]?.canvases);
    return { documents: [{ record: describe(json), pages: canvases.map(pageOf) }], members: [] };
  }
  const listed = [
    ...objects(json.items ?? json.members).map((member) => ({
      member,
      isCollection: /collection/i.test(typeOf(member)),
    })),
    ...objects(json.collections).map((member) => ({ member, isCollection: true })),
    ...objects(json.manifests).map((member) => ({ member, isCollection: false })),
  ];
  const members = [...new Map(listed.map((entry) => [idOf(entry.member), entry])).values()];
  return {
    documents: members.filter(({ isCollection }) => !isCollection).map(({ member }) => ({ record: describe(member) })),
    members: members.flatMap(({ member, isCollection }) => strings(idOf(member)).map((url) => ({ url, isCollection }))),
    next: idOf(json.next ?? json.first),
  };
}

function describe(resource: JsonObject): CatalogueRecord {
  const entries = objects(resource.metadata).map(({ label, value }) => ({
    labels: allTexts(label),
    values: texts(value),
  }));
  const labelled = (patterns: RegExp[]): string[][] =>
    patterns.map((pattern) =>
      entries
        .filter(({ labels }) => labels.some((label) => pattern.test(label.trim().toLowerCase().replace(/:$/, ""))))
        .flatMap(({ values }) => values),
    );
  const address = idOf(resource);
  const [label] = texts(resource.label);
  const [title] = labelled(LABELS.title).flat();
  const [issued, ...dates] = labelled(LABELS.date);
  const navDate = string(resource.navDate);
  // The first of January is how a navDate spells a bare year.
  const bareYear = [navDate, new Date(navDate ?? "").toJSON()].find((date) => date?.includes("-01-01"))?.slice(0, 4);
  const fields = new Map<string, string[]>();
  for (const { labels, values } of entries) {
    if (labels[0]?.trim()) fields.set(labels[0].trim(), [...(fields.get(labels[0].trim()) ?? []), ...values]);
  }
  const [, lccn, day, edition] = NEWSPAPER_ISSUE.exec(address ?? "") ?? [];
  // Europeana and Open ONI end an issue's label with its day.
  const [, paper, labelDay] = /^(.+?)(?: -|,)? \[?(\d{4}-\d\d-\d\d)\]?$/.exec(label?.slice(0, 1000) ?? "") ?? [];
  const own = title && paper && title !== label ? title : (paper ?? label);
  return recordOf({
    id: lccn ? `${lccn}_${day}_ed-${edition}` : address && idFromAddress(address),
    aliases: address,
    // Some libraries label a manifest with its shelfmark.
    title: label && title && !label.includes(title.slice(0, 12)) ? `${title} (${label})` : [own, title],
    authors: labelled(LABELS.author).find((values) => values.length > 0),
    dates: [day, labelDay, bareYear ? undefined : navDate, ...issued, bareYear, ...dates.flat()],
    languages: labelled(LABELS.language).flat(),
    subjects: labelled(LABELS.subject).flat(),
    links: [
      ...list(resource.homepage ?? resource.related).map(idOf),
      lccn && address?.replace(/\.json$/, "/"),
      address,
    ],
    fields: { ...Object.fromEntries(fields), manifest: address, ...(lccn ? { lccn, edition } : {}) },
  });
}

/** The part of a manifest's address that names the object. */
function idFromAddress(address: string): string {
  const parts = address.replace(/^\w+:\/\/|\.json(?:ld)?$/g, "").split("/");
  return parts.findLast((part) => !/^(?:manifest|iiif|v?[23](?:\.\d)?|index|)$/i.test(part)) ?? address;
}

function pageOf(canvas: JsonObject): Page {
  const annotations = objects(canvas.images ?? objects(canvas.items)[0]?.items);
  const bodies = annotations.flatMap((annotation) => objects(annotation.resource ?? annotation.body));
  const [body] = bodies.flatMap((choice) =>
    objects(choice.default ?? choice.items ?? choice.source ?? choice.full ?? choice),
  );
  const supplements = objects(canvas.annotations)
    .flatMap((page) => objects(page.items))
    .flatMap((annotation) => objects(annotation.body));
  // Open ONI links the OCR to the image's annotation.
  const linked = [canvas, ...annotations]
    .flatMap(({ seeAlso, rendering }) => [...objects(seeAlso), ...objects(rendering)])
    .concat(supplements);
  const saysOcr = (link: JsonObject): boolean => /ocr|alto/i.test(strings(idOf(link), allTexts(link.label)).join(" "));
  const kindOf = (link: JsonObject): string => strings(link.profile, link.format, saysOcr(link) ? "ocr" : []).join(" ");
  const ocr = OCR_KINDS.flatMap((kind) => linked.filter((link) => kind.test(kindOf(link))));
  const page: Page = { text: "", links: { texts: [...new Set(strings(ocr.map(idOf)))], images: [] } };
  const service = objects(body?.service).find(
    (candidate) => !/auth|search/i.test(strings(candidate.profile, typeOf(candidate)).join(" ")),
  );
  const imageService = idOf(service)?.replace(/\/(?:info\.json)?$/, "");
  const location = idOf(body) ?? imageService;
  if (!location || /sound|video/i.test(typeOf(object(body)))) return page;
  const imageApi = /ImageService3|image\/3/.test(
    strings(service?.type, service?.["@type"], service?.["@context"]).join(" "),
  )
    ? 3
    : 2;
  const width = positive(canvas.width) ?? positive(body.width) ?? 0;
  const height = positive(canvas.height) ?? positive(body.height) ?? 0;
  page.image = {
    location,
    width: positive(body.width),
    height: positive(body.height),
    canvas: { id: idOf(canvas) ?? location, width, height, ...(imageService ? { imageService, imageApi } : {}) },
  };
  return page;
}

function typeOf(resource: JsonObject): string {
  return string(resource.type, resource["@type"])?.replace(/^\w+:/, "") ?? "";
}

function idOf(resource: unknown): string | undefined {
  return isObject(resource) ? string(resource.id, resource["@id"]) : string(resource);
}

/** A value in each of its languages, in the order given. */
function byLanguage(value: unknown): string[][] {
  const groups = new Map<string, string[]>();
  const add = (language: string, values: string[]): void => {
    const group = groups.get(language) ?? [];
    groups.set(language, group);
    for (const text of values) group.push(withoutHtml(text));
  };
  for (const entry of list(value)) {
    if (!isObject(entry)) add("", strings(entry));
    else if ("@value" in entry) add(string(entry["@language"]) ?? "", strings(entry["@value"]));
    else for (const [language, values] of Object.entries(entry)) add(language, strings(values));
  }
  return [...groups.values()];
}

function texts(value: unknown): string[] {
  return byLanguage(value)[0] ?? [];
}

function allTexts(value: unknown): string[] {
  return byLanguage(value).flat();
}
