import { GleanerError } from "../../basics/errors.ts";
import type { Box, Document, FormatInput, Page } from "../format.ts";
import { boxBetween, composePage, type OcrLine, type OcrWord, union } from "../ocr/compose-page.ts";
import { recordOf } from "../records/record.ts";
import { heapOf, type Pdfium, withMemory, withPdf, withPdfPage } from "./pdfium.ts";

const IMAGE_OBJECT = 3;
const FORM_OBJECT = 5;
const DEEPEST_FORM = 8;
/** What PDFium puts in place of a hyphen and the line break after it. */
const SPLIT_MARKS = [0x0002, 0xfffe];
/** Layout units to a point. */
const FINENESS = 10;
/** What programs write as a title when nobody has given one. */
const PLACEHOLDER = /^(?:untitled|unknown|microsoft word\b.*|.*\.\w{3,4})$/i;

export async function* readPdf(input: FormatInput): AsyncGenerator<Document> {
  const bytes = await input.bytes();
  // PDFium repairs what it can without a word, and would give the first half of a book as though it were all.
  if (!bytes.includes("%%EOF", Math.max(0, bytes.length - 4096))) throw new GleanerError("the PDF is cut short");
  yield await withPdf(bytes, (pdfium, document) => {
    const property = (name: string): string =>
      withMemory(pdfium, 4096, (pointer) => {
        const size = pdfium.FPDF_GetMetaText(document, name, pointer, 4096);
        return size > 4096
          ? ""
          : heapOf(pdfium)
              .toString("utf16le", pointer, pointer + size - 2)
              .replace(PLACEHOLDER, "");
      });
    const pageAt = (frame: number): Page =>
      input.onlyPage !== undefined && input.onlyPage !== frame
        ? { text: "" }
        : withPdfPage(pdfium, document, frame, (page) => ({
            ...textPage(pdfium, page, input.textOnly),
            image: showsImage(pdfium, page) ? { location: input.location, frame } : undefined,
          }));
    return {
      record: recordOf({ title: property("Title"), authors: property("Author") }),
      pages: Array.from({ length: pdfium.FPDF_GetPageCount(document) }, (_, frame) => pageAt(frame)),
    };
  });
}

function textPage(pdfium: Pdfium, page: number, textOnly: boolean | undefined): Page {
  const size = {
    width: Math.round(pdfium.FPDF_GetPageWidthF(page) * FINENESS),
    height: Math.round(pdfium.FPDF_GetPageHeightF(page) * FINENESS),
  };
  const characters = pdfium.FPDFText_LoadPage(page);
  try {
    const lines: OcrLine[] = [{ words: [] }];
    let word: OcrWord | undefined;
    for (let at = 0, count = pdfium.FPDFText_CountChars(characters); at < count; at++) {
      const code = pdfium.FPDFText_GetUnicode(characters, at);
      const isSplit = SPLIT_MARKS.includes(code);
      if (isSplit && word) word.text += "\u00ad";
      if (isSplit || code === 0x0a) lines.push({ words: [] });
      if (isSplit || code <= 0x20 || code > 0x10ffff) {
        word = undefined;
        continue;
      }
      const box = textOnly ? undefined : characterBox(pdfium, page, characters, at, size);
      if (!word) {
        word = { text: "", box };
        lines[lines.length - 1].words.push(word);
      }
      word.text += String.fromCodePoint(code);
      if (word.box && box) word.box = union([word.box, box]);
    }
    return composePage([lines], size, textOnly);
  } finally {
    pdfium.FPDFText_ClosePage(characters);
  }
}

/** From the top left of the page as it is shown, cropped and turned. */
function characterBox(
  pdfium: Pdfium,
  page: number,
  characters: number,
  index: number,
  size: { width: number; height: number },
): Box {
  return withMemory(pdfium, 32, (pointer) => {
    pdfium.FPDFText_GetLooseCharBox(characters, index, pointer);
    const [left, top, right, bottom] = new Float32Array(heapOf(pdfium).buffer, pointer, 4);
    pdfium.FPDF_PageToDevice(page, 0, 0, size.width, size.height, 0, left, top, pointer + 16, pointer + 20);
    pdfium.FPDF_PageToDevice(page, 0, 0, size.width, size.height, 0, right, bottom, pointer + 24, pointer + 28);
    const [x1, y1, x2, y2] = new Int32Array(heapOf(pdfium).buffer, pointer + 16, 4);
    return boxBetween(x1, y1, x2, y2);
  });
}

function showsImage(pdfium: Pdfium, page: number): boolean {
  const some = (count: number, objectAt: (index: number) => number, depth: number): boolean => {
    for (let index = 0; index < count; index++) {
      const object = objectAt(index);
      const type = pdfium.FPDFPageObj_GetType(object);
      if (type === IMAGE_OBJECT) return true;
      const inner = (at: number): number => pdfium.FPDFFormObj_GetObject(object, at);
      if (
        type === FORM_OBJECT &&
        depth < DEEPEST_FORM &&
        some(pdfium.FPDFFormObj_CountObjects(object), inner, depth + 1)
      )
        return true;
    }
    return false;
  };
  return some(pdfium.FPDFPage_CountObjects(page), (index) => pdfium.FPDFPage_GetObject(page, index), 0);
}
