import { groupBy } from "../../basics/collections.ts";
import { parseInternetArchive, TEXT_ENDINGS } from "../../formats/json/internet-archive.ts";
import type { JsonObject } from "../../formats/json/values.ts";
import type { Outline } from "./page-texts.ts";

const stemOf = (name: string): string =>
  name.slice(0, name.length - (TEXT_ENDINGS.find((ending) => name.endsWith(ending))?.length ?? 0));

/** The books of an Internet Archive item. Most hold one; some hold a set of volumes. */
export function archiveBooks(json: JsonObject, base: string): Outline[] {
  const { documents, textFiles } = parseInternetArchive(json);
  const [{ record }] = documents;
  const { id = "" } = record;
  const folder = new URL(`/download/${encodeURIComponent(id)}/`, base).href;
  const inFolder = (name: string): string => folder + name.split("/").map(encodeURIComponent).join("/");
  const derived = textFiles.filter((name) => /_(?:djvu|hocr|abbyy)\.\w+$/.test(name));
  // Beside OCR, a plain text file is a read-me or a list of checksums.
  const volumes = [...groupBy(derived.length > 0 ? derived : textFiles.slice(0, 1), stemOf)];
  if (volumes.length === 0) return [{ document: { id, record, pages: [] }, base }];
  return volumes
    .sort(([one], [other]) => (one < other ? -1 : 1))
    .map(([stem, names]) => {
      const isAlone = volumes.length === 1;
      const own = isAlone ? record : { ...record, fields: { ...record.fields, volume: stem } };
      return {
        document: { id: isAlone ? id : `${id}_${stem}`, record: own, pages: [] },
        base,
        wholeTexts: names.map(inFolder),
        imageOf: (at: number): string => inFolder(`${isAlone ? "" : `${stem}/`}page/n${at}.jpg`),
      };
    });
}
