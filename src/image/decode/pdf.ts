import type { WrappedPdfiumModule as Pdfium } from "@embedpdf/pdfium";
import sharp from "sharp";
import { withPdf } from "../../formats/pdf/pdfium.ts";
import { brokenImage, refuseOversized, type Size } from "../../formats/scan/size.ts";
import type { Raster } from "./raster.ts";

const POINTS_PER_INCH = 72;
const DPI_WITHOUT_SCAN = 300;
const IMAGE_OBJECT = 3;
const WHITE = 0xffffffff;
/** FPDF_REVERSE_BYTE_ORDER: red first, as sharp expects. */
const RGB_ORDER = 0x10;

function withPage<T>(file: Buffer, frame: number, use: (pdfium: Pdfium, page: number) => T): Promise<T> {
  return withPdf(file, (pdfium, document) => {
    const page = pdfium.FPDF_LoadPage(document, frame);
    if (!page) throw brokenImage(`page ${frame + 1} of the PDF cannot be read`);
    try {
      return use(pdfium, page);
    } finally {
      pdfium.FPDF_ClosePage(page);
    }
  });
}

/** Pixels per point of the sharpest image that fills at least half the page. Layered scans have several. */
function scanResolution(pdfium: Pdfium, page: number, pageArea: number): number {
  const { wasmExports, getValue } = pdfium.pdfium;
  const out = wasmExports.malloc(24);
  let sharpest = 0;
  for (let index = pdfium.FPDFPage_CountObjects(page) - 1; index >= 0; index--) {
    const object = pdfium.FPDFPage_GetObject(page, index);
    if (pdfium.FPDFPageObj_GetType(object) !== IMAGE_OBJECT) continue;
    pdfium.FPDFPageObj_GetBounds(object, out, out + 4, out + 8, out + 12);
    if (!pdfium.FPDFImageObj_GetImagePixelSize(object, out + 16, out + 20)) continue;
    const [left, bottom, right, top] = [0, 4, 8, 12].map((at) => getValue(out + at, "float"));
    const area = (right - left) * (top - bottom);
    const pixels = getValue(out + 16, "i32") * getValue(out + 20, "i32");
    if (area >= pageArea / 2) sharpest = Math.max(sharpest, Math.sqrt(pixels / area));
  }
  wasmExports.free(out);
  return sharpest;
}

function render(pdfium: Pdfium, page: number, { width, height }: Size): Uint8Array {
  const bitmap = pdfium.FPDFBitmap_Create(width, height, 0);
  if (!bitmap) throw brokenImage("the PDF page is too large to draw");
  try {
    pdfium.FPDFBitmap_FillRect(bitmap, 0, 0, width, height, WHITE);
    pdfium.FPDF_RenderPageBitmap(bitmap, page, 0, 0, width, height, 0, RGB_ORDER);
    const start = pdfium.FPDFBitmap_GetBuffer(bitmap);
    return (pdfium.pdfium as unknown as { HEAPU8: Uint8Array }).HEAPU8.slice(start, start + 4 * width * height);
  } finally {
    pdfium.FPDFBitmap_Destroy(bitmap);
  }
}

function scaled({ width, height }: Size, scale: number): Size {
  return { width: Math.max(1, Math.round(width * scale)), height: Math.max(1, Math.round(height * scale)) };
}

/** A PDF page has no pixels of its own: its source resolution is that of the scan on it. */
export async function openPdfPage(file: Buffer, frame: number): Promise<Raster> {
  const source = await withPage(file, frame, (pdfium, page) => {
    const points = { width: pdfium.FPDF_GetPageWidthF(page), height: pdfium.FPDF_GetPageHeightF(page) };
    const resolution = scanResolution(pdfium, page, points.width * points.height);
    return scaled(points, resolution || DPI_WITHOUT_SCAN / POINTS_PER_INCH);
  });
  refuseOversized(source);
  return {
    ...source,
    async pixels(scale) {
      const size = scaled(source, Math.min(1, scale));
      const samples = await withPage(file, frame, (pdfium, page) => render(pdfium, page, size));
      const raw = { ...size, channels: 4 as const };
      return { ...size, open: () => sharp(samples, { raw, limitInputPixels: false }) };
    },
  };
}
