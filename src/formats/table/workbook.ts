import { GleanerError, messageOf } from "../../basics/errors.ts";
import { bufferBytes } from "../../sources/archives/bytes.ts";

export interface Sheet {
  name?: string;
  cells: string[][];
}

export function isWorkbook(head: Buffer): boolean {
  return /^(?:504b0304|d0cf11e0)/.test(head.toString("hex", 0, 4));
}

/** The sheets of an xlsx, ods or xls file. */
export async function workbookSheets(bytes: Buffer): Promise<Sheet[]> {
  const isZip = bytes[0] === 0x50;
  // Listing it applies the limits on what an archive may unpack to.
  const members = isZip ? await (await import("../../sources/archives/zip.ts")).listZip(bufferBytes(bytes)) : [];
  const kind = !isZip ? "xls" : members.some(({ name }) => name === "content.xml") ? "ods" : "xlsx";
  const sheets = await READERS[kind](bytes).catch((error) => {
    throw new GleanerError(`it is not a readable ${kind} workbook (${messageOf(error)}); save it again as xlsx or CSV`);
  });
  const text = (value: unknown): string => (value instanceof Date ? (value.toJSON() ?? "") : String(value ?? ""));
  return sheets.map(({ name, rows }) => ({ name, cells: rows.map((row) => row.map(text)) }));
}

const READERS: Record<string, (bytes: Buffer) => Promise<{ name: string; rows: unknown[][] }[]>> = {
  async xlsx(bytes) {
    const { default: readWorkbook } = await import("read-excel-file/node");
    // Numbers stay as their digits, because 18 of them do not fit a double.
    const sheets = await readWorkbook(bytes, { parseNumber: (digits: string): string => digits });
    return sheets.map(({ sheet, data }) => ({ name: sheet, rows: data }));
  },
  ods: async (bytes) => (await (await import("hucre/ods")).readOds(bytes)).sheets,
  xls: async (bytes) => (await (await import("hucre")).readXls(bytes)).sheets,
};
