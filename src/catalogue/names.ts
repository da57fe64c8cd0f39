import { unescape as unescapeLink } from "node:querystring";
import type { CatalogueRecord } from "../formats/format.ts";
import { withoutCompression } from "../sources/location.ts";

/** Most ids are like this, and need no more than their case changed. */
const PLAIN_ID = /^[a-zA-Z][!-~]*$/;
const PLAIN_TEXT_NAME = /^[ -~]+\.txt$/;
const FORMAT =
  /\.(zip|tar|tgz|tbz2?|txt|text|xml|alto|hocr|x?html?|tei|pdf|epub|jsonl?|jpe?g|png|webp|tiff?|jp2|j2k|jpx|csv|tsv|xlsx|ods|parquet|docx?|odt|rtf|bib|enw|nbib|rdf|xls)$/i;

/** A file's name less its folder and its format and compression extensions. */
export function idOfFile(path: string): string {
  const name = path.slice(Math.max(path.lastIndexOf("/"), path.lastIndexOf("\\")) + 1);
  if (PLAIN_TEXT_NAME.test(name)) return name.slice(0, -".txt".length);
  return (withoutCompression(name).replace(FORMAT, "") || name).normalize("NFC");
}

/** An id as it survives retyping and spreadsheets, which change letter case and drop leading zeros. */
export function matchingName(id: string): string {
  if (PLAIN_ID.test(id)) return id.toLowerCase();
  return id
    .normalize("NFC")
    .toLowerCase()
    .trim()
    .replace(/^\+/, "")
    .replace(/^0*(\d+)(?:[.,]0+)?$/, "$1");
}

/** How surely a name in a record stands for a file. A `linkPart` counts only if no other record has it. */
export const STRENGTH = { id: 3, alias: 2, linkEnd: 1, linkPart: 0 } as const;

/** Every name under which a record's text may be filed, with its strength. */
export function namesOf({ id, aliases = [], files = [] }: CatalogueRecord): Map<string, number> {
  const names = new Map<string, number>();
  const add = (text: string, strength: number): void => {
    for (const name of [matchingName(text), matchingName(withoutCompression(text).replace(FORMAT, ""))]) {
      if (name && strength > (names.get(name) ?? -1)) names.set(name, strength);
    }
  };
  if (id) add(id, STRENGTH.id);
  for (const path of files) {
    add(idOfFile(path), STRENGTH.alias);
    // Of a path on another machine, only the end is the same here.
    const ends = pathNames(path);
    for (const name of [...ends.slice(0, 1), ...ends.slice(-1)]) names.set(name, STRENGTH.id);
  }
  for (const alias of aliases) {
    if (alias === id && !/[\s,/\\]/.test(id)) continue;
    add(alias, STRENGTH.alias);
    for (const entry of listEntries(alias)) {
      if (/^[a-z]+:\/\//i.test(entry)) addLink(entry, add);
      else add(FORMAT.test(withoutCompression(entry)) ? idOfFile(entry) : entry, STRENGTH.alias);
    }
  }
  return names;
}

/** A path's ends of two or more steps, longest first. They tell apart files that are all called fulltext.pdf. */
export function pathNames(path: string): string[] {
  const steps = path
    .normalize("NFC")
    .toLowerCase()
    .split(/[/\\]+/)
    .filter((step) => !/^\.{0,2}$/.test(step));
  return steps.slice(0, -1).map((_, at) => `/${steps.slice(at).join("/")}`);
}

/** The volumes that one cell lists. Commas and blanks separate them only if every part looks like an id. */
function listEntries(cell: string): string[] {
  return cell.split(/\s*(?:;(?![a-z]+=)|[|\n]|\s\.-\s)\s*/).flatMap((entry) => {
    const parts = entry.split(/[,\s]+/).filter(Boolean);
    return parts.every((part) => /\d|:\/\/|\.\w+$/.test(part)) ? [entry, ...parts] : [entry];
  });
}

function addLink(link: string, add: (name: string, strength: number) => void): void {
  const [path, query = ""] = link.replace(/#.*/, "").split("?");
  const segments = path.split("/").slice(3).filter(Boolean).map(unescapeLink);
  for (const [at, segment] of segments.entries()) {
    add(segment, at === segments.length - 1 ? STRENGTH.linkEnd : STRENGTH.linkPart);
    // As in urn:nbn:de:bvb:12-bsb10467223-4.
    for (const part of segment.split(/[:-]/)) if (part.length > 5) add(part, STRENGTH.linkPart);
  }
  for (const [parameter, value] of new URLSearchParams(query.replaceAll(";", "&"))) {
    if (/id$|ppn|barcode|doc|file/i.test(parameter)) add(value, STRENGTH.linkEnd);
    else if (value.length > 5) add(value, STRENGTH.linkPart);
  }
}
