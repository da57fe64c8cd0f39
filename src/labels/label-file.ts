import { parseRegionId } from "../catalogue/region-ids.ts";
import { GleanerError } from "../errors.ts";
import type { Box } from "../formats/format.ts";
import { plainHeading, recogniseColumns } from "../formats/table/columns.ts";
import { readTables, type Table } from "../formats/table/read-table.ts";
import { timeReader } from "../formats/table/times.ts";
import { ORIGINS, type Origin } from "./label.ts";
import type { NewLabel } from "./record.ts";
import { parseVerdict, verdictOf } from "./spelling.ts";

const HEADINGS = {
  id: ["id", "ids", "itemid", "bookid", "identifier", "kennung", "barcode", "filename", "file", "dateiname", "datei"],
  label: [
    "label",
    "labels",
    "verdict",
    "urteil",
    "bewertung",
    "decision",
    "relevant",
    "included",
    "class",
    "poem",
    "verse",
  ],
  annotator: ["annotator", "annotatorin", "bearbeiter", "bearbeiterin", "reviewer", "coder"],
  time: ["time", "timestamp", "zeit"],
  note: ["note", "notes", "notiz", "comment", "kommentar", "anmerkung"],
  origin: ["origin"],
  sample: ["sample"],
  region: ["region"],
  page: ["page", "seite"],
  pageRange: ["pagerange"],
  lookAlike: ["lookalike"],
  joint: ["joint"],
  model: ["model"],
  rank: ["rank"],
  round: ["round"],
  x: ["x"],
  y: ["y"],
  w: ["w"],
  h: ["h"],
};

type Cells = Record<keyof typeof HEADINGS, string>;

export interface LabelRow {
  number: number;
  /** The file rejects nothing and is no ranking or search, so it lists what was known without them. */
  isKnownExample: boolean;
  /** Throws if a cell is faulty. A row whose verdict is still empty gives nothing. */
  read(): (NewLabel & { time?: string }) | undefined;
}

/** The rows of a label file. A column named after the genre can stand for `label`. */
export async function readLabelRows(bytes: Buffer, genreName: string): Promise<LabelRow[]> {
  const vocabulary = { ...HEADINGS, label: ["label", plainHeading(genreName), ...HEADINGS.label] };
  const tables = await readTables(bytes, [...vocabulary.id, ...HEADINGS.label]);
  const table = tables.find(({ header }) => header) ?? tables[0];
  if (!table) throw new GleanerError("it is empty. It needs the columns id and label");
  const header = table.header ?? ["id", "label"].slice(0, Math.max(...table.rows.slice(0, 100).map(filledWidth)));
  const columns = recogniseColumns(header, vocabulary);
  if (columns.id.length === 0) throw new GleanerError(`none of its columns (${header.join(", ")}) is id. Name one so`);
  const listsWanted = columns.label.length === 0;
  if (listsWanted) refuseUnnamedVerdicts(table, header, Object.values(columns).flat());
  const meanings = Object.entries(columns);
  const rows = table.rows.map(({ number, cells }) => ({
    number,
    cells: Object.fromEntries(meanings.map(([meaning, [column]]) => [meaning, cells[column] ?? ""])) as Cells,
    overflows: listsWanted && filledWidth({ cells }) > header.length,
  }));
  const readTime = timeReader(rows.map(({ cells }) => cells.time));
  const isKnownExample = !listsCandidates(header) && !rows.some(({ cells }) => verdictOf(cells.label) === "no");
  return rows.map(({ number, cells, overflows }) => ({
    number,
    isKnownExample,
    read: () => {
      if (overflows) throw new GleanerError("It has more cells than the header. Name the verdicts' column label.");
      return listsWanted || cells.label ? toLabel({ ...cells, label: cells.label || "yes" }, readTime) : undefined;
    },
  }));
}

function filledWidth({ cells }: { cells: string[] }): number {
  return cells.findLastIndex(Boolean) + 1;
}

function listsCandidates(header: string[]): boolean {
  return header.some((heading) => /^(rank|score|sample|matched)$/i.test(heading));
}

/** Without a label column every row counts as wanted, which must not happen to a file that says otherwise. */
function refuseUnnamedVerdicts({ rows }: Table, header: string[], known: number[]): void {
  if (listsCandidates(header)) {
    throw new GleanerError("it lists candidates, but has no column label. Add one, with your verdicts");
  }
  const holdsVerdicts = (column: number): boolean => {
    const filled = rows.map(({ cells }) => cells[column]).filter(Boolean);
    return filled.filter(verdictOf).length > filled.length / 2;
  };
  const unnamed = header.filter((_, column) => !known.includes(column) && holdsVerdicts(column));
  if (unnamed.length > 0) {
    throw new GleanerError(
      `it has no column label, though ${unnamed.join(", ")} may hold verdicts. Name the right one label`,
    );
  }
}

function toLabel(cells: Cells, readTime: (text: string) => string): NewLabel & { time?: string } {
  const origin = originIn(cells);
  return {
    id: parseRegionId(cells.region) ? cells.region : cells.id,
    page: /^\d+([.,]0+)?$/.test(cells.page) ? numberIn(cells, "page") : undefined,
    box: boxIn(cells),
    verdict: parseVerdict(cells.label),
    annotator: cells.annotator,
    time: cells.time ? readTime(cells.time) : undefined,
    note: cells.origin && !origin ? `${cells.note} (origin: ${cells.origin})` : cells.note,
    pageRange: cells.pageRange,
    lookAlike: flagIn(cells, "lookAlike"),
    joint: flagIn(cells, "joint"),
    origin,
    sample: cells.sample || null,
    model: cells.model || null,
    rank: numberIn(cells, "rank"),
    round: numberIn(cells, "round"),
  };
}

function numberIn(cells: Cells, column: keyof Cells): number | undefined {
  if (!cells[column]) return undefined;
  // Pages, ranks and pixels are whole, so three digits after a mark are thousands.
  const number = Number(cells[column].replace(/(?<=^\d{1,3})[.,' ](?=\d{3}$)/, "").replace(",", "."));
  if (!Number.isFinite(number)) throw new GleanerError(`"${cells[column]}" under ${column} is no number.`);
  return number;
}

function flagIn(cells: Cells, column: keyof Cells): boolean {
  const answer = verdictOf(cells[column] || "no");
  if (answer !== "yes" && answer !== "no") throw new GleanerError(`"${cells[column]}" is neither yes nor no.`);
  return answer === "yes";
}

function boxIn(cells: Cells): Box | undefined {
  const [x, y, w, h] = (["x", "y", "w", "h"] as const).map((column) => numberIn(cells, column));
  if (x !== undefined && y !== undefined && w !== undefined && h !== undefined) return { x, y, w, h };
  if ((x ?? y ?? w ?? h) !== undefined) throw new GleanerError("A box needs all of x, y, w and h.");
  return undefined;
}

/** An origin in the user's own words is kept in the note. */
function originIn({ origin }: Cells): Origin | undefined {
  return /^(random )?sample$/i.test(origin) ? "random" : ORIGINS.find((name) => name === origin.toLowerCase());
}
