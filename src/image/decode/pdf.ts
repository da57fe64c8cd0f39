import sharp from "sharp";
import { heapOf, type Pdfium, withMemory, withPdf, withPdfPage } from "../../formats/pdf/pdfium.ts";
import { brokenImage, refuseOversized, type Size } from "../../formats/scan/size.ts";
import { scaleSize } from "../boxes.ts";
import type { Raster } from "./raster.ts";

const POINTS_PER_INCH = 72;
const DPI_WITHOUT_SCAN = 300;
const IMAGE_OBJECT = 3;
const WHITE = 0xffffffff;
/** FPDF_REVERSE_BYTE_ORDER: red first, as sharp expects. */
const RGB_ORDER = 0x10;

function withPage<T>(file: Buffer, frame: number, use: (pdfium: Pdfium, page: number) => T): Promise<T> {
  return withPdf(file, (pdfium, document) => withPdfPage(pdfium, document, frame, (page) => use(pdfium, page)));
}

/** Pixels per point of an image object, or 0 if it is not large enough to be the page's scan. */
function resolutionOf(pdfium: Pdfium, object: number, pageArea: number): number {
  return withMemory(pdfium, 24, (out) => {
    pdfium.FPDFPageObj_GetBounds(object, out, out + 4, out + 8, out + 12);
    if (!pdfium.FPDFImageObj_GetImagePixelSize(object, out + 16, out + 20)) return 0;
    const heap = heapOf(pdfium);
    const [left, bottom, right, top] = [0, 4, 8, 12].map((at) => heap.readFloatLE(out + at));
    const area = (right - left) * (top - bottom);
    return area < pageArea / 2 ? 0 : Math.sqrt((heap.readUInt32LE(out + 16) * heap.readUInt32LE(out + 20)) / area);
  });
}

/** Layered scans have several images to a page, of which the sharpest holds the print. */
function scanResolution(pdfium: Pdfium, page: number, pageArea: number): number {
  return Array.from({ length: pdfium.FPDFPage_CountObjects(page) }, (_, at) => pdfium.FPDFPage_GetObject(page, at))
    .filter((object) => pdfium.FPDFPageObj_GetType(object) === IMAGE_OBJECT)
    .reduce((sharpest, object) => Math.max(sharpest, resolutionOf(pdfium, object, pageArea)), 0);
}

function render(pdfium: Pdfium, page: number, { width, height }: Size): Uint8Array {
  const bitmap = pdfium.FPDFBitmap_Create(width, height, 0);
  if (!bitmap) throw brokenImage("the PDF page is too large to draw");
  try {
    pdfium.FPDFBitmap_FillRect(bitmap, 0, 0, width, height, WHITE);
    pdfium.FPDF_RenderPageBitmap(bitmap, page, 0, 0, width, height, 0, RGB_ORDER);
    const start = pdfium.FPDFBitmap_GetBuffer(bitmap) >>> 0;
    return new Uint8Array(heapOf(pdfium).subarray(start, start + 4 * width * height));
  } finally {
    pdfium.FPDFBitmap_Destroy(bitmap);
  }
}

/** A PDF page has no pixels of its own: its source resolution is that of the scan on it. */
export async function openPdfPage(file: Buffer, frame: number): Promise<Raster> {
  const source = await withPage(file, frame, (pdfium, page) => {
    const points = { width: pdfium.FPDF_GetPageWidthF(page), height: pdfium.FPDF_GetPageHeightF(page) };
    const resolution = scanResolution(pdfium, page, points.width * points.height);
    return scaleSize(points, resolution || DPI_WITHOUT_SCAN / POINTS_PER_INCH);
  });
  refuseOversized(source);
  return {
    ...source,
    async pixels(scale) {
      const size = scaleSize(source, Math.min(1, scale));
      const samples = await withPage(file, frame, (pdfium, page) => render(pdfium, page, size));
      const raw = { ...size, channels: 4 as const };
      return { ...size, open: () => sharp(samples, { raw, limitInputPixels: false }) };
    },
  };
}
