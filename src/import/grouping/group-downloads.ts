import { groupBy } from "../../basics/collections.ts";
import { jstorRecordOf } from "../../content/assembly/jstor-item.ts";
import { DERIVED_TEXTS } from "../../formats/json/archive-files.ts";
import type { SourceFile } from "../../sources/walk.ts";
import { type Claims, including } from "./claims.ts";

const RECORD = "_meta.xml";
/** What the Internet Archive adds to an item's identifier to name the files that it makes. */
const DERIVED =
  /(?:_(?:djvu\.\w+|c?hocr[\w.]*|abbyy\.\w+|bw\.pdf|text\.pdf|(?:orig_|raw_)?jp2\.\w+|files\.xml|dc\.xml|marc\.xml|meta\.(?:mrc|sqlite)|metasource\.xml|reviews\.xml|scandata\.\w+|page_numbers\.json|archive\.torrent|\w+\.log)|\.(?:pdf|djvu|gif|epub))$/;

/** A whole Internet Archive download holds one book many times over. Its record and its best text are kept. */
export function claimArchiveDownloads(present: Map<string, SourceFile>, claims: Claims): void {
  const best = new Map<string, string>();
  for (const location of present.keys()) {
    if (!location.endsWith(RECORD)) continue;
    const stem = location.slice(0, -RECORD.length);
    const text = [...DERIVED_TEXTS, "_text.pdf", ".pdf", ".epub"]
      .map((ending) => stem + ending)
      .find((file) => present.has(file));
    if (!text) continue;
    best.set(stem, text);
    claims.set(location, present.get(location)).set(text, present.get(text));
    claims.set(stem.replace(/[^/\\]*$/, "__ia_thumb.jpg"), undefined);
  }
  if (best.size === 0) return;
  for (const location of present.keys()) {
    if (best.has(location.replace(DERIVED, "")) && !claims.has(location)) claims.set(location, undefined);
  }
}

/** JSTOR's Data for Research gives a work's record, its OCR and three lists of counts. The OCR is read, or else the words. */
export function claimJstorFiles(present: Map<string, SourceFile>, claims: Claims): void {
  const ofWorks = [...present.values()].filter(({ location }) => present.has(jstorRecordOf(location) ?? ""));
  for (const [record, files] of groupBy(ofWorks, ({ location }) => jstorRecordOf(location) as string)) {
    const ranked = [/ocr[/\\][^/\\]*$/, /-ngrams?1\.txt$/i].flatMap((kind) =>
      files.filter(({ location }) => kind.test(location)),
    );
    for (const { location } of files) claims.set(location, undefined);
    if (ranked.length === 0) continue;
    const work = including({ ...ranked[0] }, present.get(record) as SourceFile);
    claims.set(work.location, work).set(record, work);
  }
}
