import type { Line } from "../src/formats/format.ts";
import { heapOf, withMemory, withPdf } from "../src/formats/pdf/pdfium.ts";

/** Pdfium carries these faces itself, so pages come out the same whatever fonts a machine has. */
const FACES = ["Times-Roman", "Times-Bold"] as const;
/** A PDF page without a scan on it is drawn at 300 dpi. */
const POINTS_PER_PIXEL = 72 / 300;

export interface Style {
  face: (typeof FACES)[number];
  size: number;
}

export type Measure = (text: string, style: Style) => number;

/** A page being made up, in pixels from its top left corner. */
export class Forme {
  readonly lines: Line[] = [];
  readonly #drawing: string[] = [];
  readonly width: number;
  readonly height: number;
  readonly measure: Measure;

  constructor(width: number, height: number, measure: Measure) {
    this.width = width;
    this.height = height;
    this.measure = measure;
  }

  /** Sets one line. With `justifiedTo`, its spaces stretch to fill that width. */
  set(text: string, x: number, y: number, style: Style, justifiedTo?: number): void {
    const natural = this.measure(text, style);
    const w = justifiedTo ?? natural;
    const stretch = (w - natural) / Math.max(1, text.split(" ").length - 1);
    const place = `${x.toFixed(2)} ${(this.height - y - 0.78 * style.size).toFixed(2)} Td`;
    const letters = Buffer.from(text, "latin1").toString("hex");
    this.#drawing.push(`BT /${style.face} ${style.size} Tf ${stretch.toFixed(2)} Tw ${place} <${letters}> Tj ET`);
    this.lines.push({ text, x: Math.round(x), y: Math.round(y), w: Math.round(w), h: style.size });
  }

  centre(text: string, x: number, width: number, y: number, style: Style): void {
    this.set(text, x + (width - this.measure(text, style)) / 2, y, style);
  }

  rule(x: number, y: number, w: number, h: number): void {
    this.#drawing.push(`${x} ${this.height - y - h} ${w} ${h} re f`);
  }

  pdf(): Buffer {
    const content = [`${POINTS_PER_PIXEL} 0 0 ${POINTS_PER_PIXEL} 0 0 cm`, ...this.#drawing].join("\n");
    const fonts = FACES.map(
      (face) => `/${face} <</Type/Font/Subtype/Type1/BaseFont/${face}/Encoding/WinAnsiEncoding>>`,
    );
    const size = [this.width, this.height].map((side) => (side * POINTS_PER_PIXEL).toFixed(2)).join(" ");
    const objects = [
      "<</Type/Catalog/Pages 2 0 R>>",
      "<</Type/Pages/Kids[3 0 R]/Count 1>>",
      `<</Type/Page/Parent 2 0 R/MediaBox[0 0 ${size}]/Resources<</Font<<${fonts.join("")}>>>>/Contents 4 0 R>>`,
      `<</Length ${content.length}>>\nstream\n${content}\nendstream`,
    ].map((body, at) => `${at + 1} 0 obj\n${body}\nendobj\n`);
    // Pdfium rebuilds the missing table of offsets.
    return Buffer.from(`%PDF-1.4\n${objects.join("")}trailer\n<</Root 1 0 R>>\n%%EOF\n`, "latin1");
  }
}

export function loadMeasure(): Promise<Measure> {
  return withPdf(new Forme(100, 100, () => 0).pdf(), (pdfium, document) => {
    const widths = FACES.map((face) => {
      const font = pdfium.FPDFText_LoadStandardFont(document, face);
      return Array.from({ length: 128 }, (_, code) =>
        withMemory(pdfium, 4, (out) =>
          pdfium.FPDFFont_GetGlyphWidth(font, code, 1, out) ? heapOf(pdfium).readFloatLE(out) : 0,
        ),
      );
    });
    return (text, { face, size }) =>
      [...text].reduce((sum, letter) => sum + size * widths[FACES.indexOf(face)][letter.charCodeAt(0)], 0);
  });
}
