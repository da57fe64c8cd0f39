import { GleanerError } from "../../basics/errors.ts";
import { webAddressesIn } from "../../basics/web-addresses.ts";
import type { CatalogueRecord, Document, FormatInput } from "../format.ts";
import { languageCode } from "../language.ts";
import { parseYear } from "../year.ts";
import { type ColumnNames, catalogueColumns, knownHeadings } from "./catalogue-columns.ts";
import { readTables, type TableRow } from "./read-table.ts";
import { ROUNDED_NUMBER } from "./spreadsheet-text.ts";

/** Beside a better id, a short number only counts the rows, and would match the wrong file. */
const RUNNING_NUMBER = /^\d{1,5}$/;
const LINK = /^(https?:\/\/|urn:|ark:)/i;
const NO_VALUE = /^(#?N\/A|n\/a|NULL|null|NaN|nan|\\N|-)$/;

/** One record for each row of a CSV, TSV or xlsx catalogue. */
export async function* readCatalogueTable(input: FormatInput, named: ColumnNames = {}): AsyncGenerator<Document> {
  const tables = await readTables(await input.bytes(), knownHeadings(named));
  if (tables.length === 0) throw new GleanerError("it is empty");
  const sheets = tables.flatMap(({ header, rows }) => (header ? { header, rows } : []));
  if (sheets.length === 0) {
    throw new GleanerError(
      "no row of it names an id or title column; add a header, or name the columns with --id-column and --title-column",
    );
  }
  if (sheets.every(({ rows }) => rows.length === 0)) throw new GleanerError("it has a header but no rows");
  for (const { header, rows } of sheets) {
    const toRecord = recordMaker(header, named);
    // A sheet of notes or totals beside the catalogue is no catalogue.
    if (!toRecord && sheets.length > 1) continue;
    if (!toRecord) {
      throw new GleanerError(
        `none of its columns (${header.join(", ")}) is a known id or title; name them with --id-column and --title-column`,
      );
    }
    for (const row of rows) refuseOverflow(header, row);
    for (const { cells } of rows) yield { record: toRecord(cells) };
  }
}

function refuseOverflow(header: readonly string[], { number, cells }: TableRow): void {
  if (cells.length > header.length && cells.slice(header.length).some(Boolean)) {
    throw new GleanerError(
      `row ${number} has ${cells.length} cells under ${header.length} headings; put quotes around cells that hold the separator`,
    );
  }
}

function recordMaker(header: string[], named: ColumnNames): ((cells: string[]) => CatalogueRecord) | undefined {
  const columns = catalogueColumns(header, named);
  if (columns.id.length + columns.link.length + columns.title.length === 0) return undefined;
  const names = distinctNames(header);
  // Years and languages are also kept as written, because Gleaner's reading of them is shorter.
  const shown = new Set([columns.title[0], columns.author[0], columns.subjects[0]]);
  const others = header.map((_, column) => column).filter((column) => !shown.has(column));

  return (cells) => {
    const values = (chosen: number[]): string[] =>
      chosen.map((column) => cells[column]).filter((cell) => cell && !NO_VALUE.test(cell));
    const fields: Record<string, string> = {};
    const links = values(columns.link);
    for (const column of others) {
      const cell = cells[column];
      if (!cell) continue;
      fields[names[column]] = cell;
      if (LINK.test(cell) && !named.id) links.push(cell);
    }
    const ids = values(columns.id).filter(
      (id, at) => !ROUNDED_NUMBER.test(id) && (at === 0 || !RUNNING_NUMBER.test(id)),
    );
    const dates = values(columns.year);
    return {
      id: ids.find((id) => !LINK.test(id))?.split(/\s*[;|\n]\s*/)[0],
      aliases: [...new Set([...ids, ...links])],
      // "<<Der>> Titel" marks the words that sorting ignores.
      title: values(columns.title)[0]?.replace(/<<(.*?)>>/g, "$1"),
      author: withoutAuthorityIds(values(columns.author)[0]),
      year: dates.map(parseYear).find((year) => year !== undefined),
      date: dates.map((date) => /^\d{4}-\d\d-\d\d/.exec(date)?.[0]).find(Boolean),
      language: values(columns.language).map(languageCode).find(Boolean),
      subjects: values(columns.subjects).join("; ") || undefined,
      link: [...values(columns.link), ...ids].flatMap(webAddressesIn)[0],
      fields,
    };
  };
}

function distinctNames(header: readonly string[]): string[] {
  return header.map((heading, at) => {
    if (!heading) return `column ${at + 1}`;
    return header.indexOf(heading) === at ? heading : `${heading} ${at + 1}`;
  });
}

function withoutAuthorityIds(author: string | undefined): string | undefined {
  return (
    author
      ?.replace(/;\s*(?:\(DE-588\)|https?:\/\/)[^\s;]*/g, "")
      .replace(/<<(.*?)>>/g, "$1")
      .trim() || undefined
  );
}
