import type { Document, Format } from "../../formats/format.ts";
import { fileAt } from "../../sources/walk.ts";

const SCAN_EXTENSIONS = ["jp2", "tif", "tiff", "png", "jpg", "jpeg", "JP2", "TIF", "TIFF", "PNG", "JPG", "JPEG"];

export function isOcrFormat({ name }: Format): boolean {
  return ["ALTO", "PAGE", "hOCR", "ABBYY", "DjVu XML"].includes(name);
}

/** Where the scan that an OCR file transcribes would lie: beside it, under the same name. */
export function scansBeside(location: string): string[] {
  const stem = location.replace(/(?:\.(?:alto|page|hocr))?\.(?:xml|alto|hocr|x?html?)(?:\.(?:gz|bz2))?$/i, "");
  return stem === location ? [] : SCAN_EXTENSIONS.map((extension) => `${stem}.${extension}`);
}

/** A scan and its OCR are one page, or every poem on it would be found twice. */
export async function withScan(document: Document, location: string): Promise<Document> {
  const { pages = [] } = document;
  for (const scan of scansBeside(location)) {
    if (!(await fileAt(scan))) continue;
    if (pages.length === 1) pages[0].image = { location: scan };
    else if (/\.tiff?$/i.test(scan))
      for (const [frame, page] of pages.entries()) page.image = { location: scan, frame };
    break;
  }
  return document;
}
