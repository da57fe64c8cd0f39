import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import type { WrappedPdfiumModule } from "@embedpdf/pdfium";
import { GleanerError } from "../../basics/errors.ts";

export type Pdfium = WrappedPdfiumModule;

const PASSWORD_ERROR = 4;

let loading: Promise<Pdfium> | undefined;

async function load(): Promise<Pdfium> {
  const { init } = await import("@embedpdf/pdfium");
  const wasmBinary = readFileSync(createRequire(import.meta.url).resolve("@embedpdf/pdfium/pdfium.wasm"));
  const pdfium = await init({ wasmBinary } as Parameters<typeof init>[0]);
  pdfium.PDFiumExt_Init();
  return pdfium;
}

/** PDFium's memory. Ask again after any call into it, which may have moved it. */
export function heapOf(pdfium: Pdfium): Buffer {
  return Buffer.from((pdfium.pdfium as unknown as { HEAPU8: Uint8Array }).HEAPU8.buffer);
}

/** Lends `use` a block of PDFium's memory. */
export function withMemory<T>(pdfium: Pdfium, size: number, use: (pointer: number) => T): T {
  const pointer = pdfium.pdfium.wasmExports.malloc(size) >>> 0;
  if (!pointer) throw new GleanerError("the PDF is too large to open");
  try {
    return use(pointer);
  } finally {
    pdfium.pdfium.wasmExports.free(pointer);
  }
}

/** Opens a PDF for the length of `use`, which must not wait for anything. */
export async function withPdf<T>(bytes: Uint8Array, use: (pdfium: Pdfium, document: number) => T): Promise<T> {
  loading ??= load();
  const pdfium = await loading;
  return withMemory(pdfium, bytes.length, (pointer) => {
    heapOf(pdfium).set(bytes, pointer);
    const document = pdfium.FPDF_LoadMemDocument(pointer, bytes.length, "");
    if (!document) {
      const locked = pdfium.FPDF_GetLastError() === PASSWORD_ERROR;
      throw new GleanerError(
        locked ? "the PDF needs a password: save a copy without one" : "the PDF is cut short or damaged",
      );
    }
    try {
      return use(pdfium, document);
    } finally {
      pdfium.FPDF_CloseDocument(document);
    }
  });
}

/** Opens a page, counted from 0, for the length of `use`. */
export function withPdfPage<T>(pdfium: Pdfium, document: number, index: number, use: (page: number) => T): T {
  const page = pdfium.FPDF_LoadPage(document, index);
  if (!page) throw new GleanerError(`page ${index + 1} of the PDF is missing or damaged`);
  try {
    return use(page);
  } finally {
    pdfium.FPDF_ClosePage(page);
  }
}
