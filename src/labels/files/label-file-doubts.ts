import { groupBy } from "../../basics/collections.ts";
import { GleanerError } from "../../basics/errors.ts";
import { counted, firstFew } from "../../basics/wording.ts";
import { countItems, findItem } from "../../catalogue/items.ts";
import { locationsOf } from "../../import/import-sources.ts";
import type { Project } from "../../project/project.ts";
import { unitKindOf } from "../../units/unit-kinds.ts";
import type { Genre } from "../genres.ts";
import { findGenre, isSameGenreName, namesOfGenre } from "../genres.ts";
import { isWanted } from "../label.ts";
import { verdictOf } from "../spelling.ts";
import type { LabelRow } from "./label-file.ts";
import type { LabelFileOptions } from "./label-sheets.ts";

/** The rows that are about this genre, with a column `pages` given its meaning. Refuses a file that may mean something else. */
export function rowsMeant(
  project: Project,
  genre: Genre,
  path: string,
  all: readonly LabelRow[],
  options: LabelFileOptions,
): LabelRow[] {
  const refuse = (cause: string): never => {
    throw new GleanerError(`No label was taken from ${path}: ${cause}.`);
  };
  const rows = options.isAnyGenre && !options.fromGenre ? [...all] : rowsOfGenre(project, genre, all, options, refuse);
  for (const [sheet, own] of groupBy(rows, (row) => row.sheet)) {
    if (sheet.listsWanted && !options.allYes) refuseCatalogue(project, path, own, refuse);
    readPagesColumn(project, genre, own, refuse);
  }
  return rows;
}

type Refuse = (cause: string) => never;

function rowsOfGenre(
  project: Project,
  genre: Genre,
  rows: readonly LabelRow[],
  { fromGenre }: LabelFileOptions,
  refuse: Refuse,
): LabelRow[] {
  const named = rows.filter(({ cells }) => cells.genre);
  const names = [...new Set(named.map(({ cells }) => cells.genre))];
  if (fromGenre !== undefined) {
    if (names.length === 0) return [...rows];
    const own = rows.filter(({ cells }) => !cells.genre || isSameGenreName(cells.genre, fromGenre));
    return own.length > 0 ? own : refuse(`it has no labels of ${fromGenre}, only of ${firstFew(names, 5)}`);
  }
  const isAnother = (name: string): boolean => (findGenre(project, name)?.key ?? genre.key) !== genre.key;
  const sql = "SELECT 1 FROM all_labels WHERE genre = ? AND NOT hidden AND id IN (SELECT value FROM json_each(?))";
  const isThisOne = (name: string): boolean => {
    const exported = named.filter(({ cells }) => cells.genre === name && cells.labelId);
    const ids = exported.map(({ cells }) => cells.labelId);
    // In a sheet of the user's own, the column may hold anything. A colleague may have renamed the genre.
    return (
      exported.length === 0 ||
      namesOfGenre(project, genre).some((known) => isSameGenreName(known, name)) ||
      !!project.database.get(sql, genre.key, JSON.stringify(ids))
    );
  };
  const singular = (name: string): string => name.replace(/s$/i, "");
  const own = names.find((name) => isSameGenreName(singular(name), singular(genre.name)));
  const other =
    names.find((name) => isAnother(name) || !isThisOne(name)) ??
    (own &&
      names.find(
        (name) => !isSameGenreName(singular(name), singular(own)) && !namesOfGenre(project, genre).includes(name),
      )) ??
    (names.length > 0 ? undefined : genreWithSameLabels(project, genre, rows));
  if (other === undefined) return [...rows];
  const chosen = own ?? other;
  return refuse(
    `it holds labels of the genre ${other}, not of ${genre.name}. To take those of ${chosen} into ${genre.name}, add --from-genre "${chosen}"`,
  );
}

/** An older export, or a table of finds, does not name its genre. But its times show whose labels they are. */
function genreWithSameLabels(project: Project, genre: Genre, rows: readonly LabelRow[]): string | undefined {
  const timed = rows.filter(({ cells }) => /\.\d{3}Z$/.test(cells.time) && !cells.time.endsWith(".000Z"));
  if (timed.length === 0) return undefined;
  const times = JSON.stringify(timed.map(({ cells }) => `${cells.time} ${verdictOf(cells.label)}`));
  const shared = project.database.all<{ key: number; name: string }>(
    `SELECT genres.key, name FROM all_labels JOIN genres ON genres.key = genre
     WHERE NOT hidden AND time || ' ' || verdict IN (SELECT value FROM json_each(?)) GROUP BY 1 ORDER BY count(*) DESC, genres.key != ?`,
    times,
    genre.key,
  );
  return shared.length > 0 && shared[0].key !== genre.key ? shared[0].name : undefined;
}

/** A list of nothing but ids is a catalogue only if it has every item of a collection of at least this size. */
const FEWEST_IN_BARE_CATALOGUE = 10;

function refuseCatalogue(project: Project, path: string, rows: readonly LabelRow[], refuse: Refuse): void {
  const [location] = locationsOf(project, [path]);
  const isImported = project.database.get("SELECT 1 FROM files WHERE location = ? AND role IS NOT NULL", location);
  const items = countItems(project);
  const isBare = rows[0].sheet.headings.length === 1;
  const isLong = isBare
    ? rows.length >= Math.max(items, FEWEST_IN_BARE_CATALOGUE)
    : rows.length > items / 2 && !rows[0].cells.w;
  if (!isImported && !isLong) return;
  const what = isImported
    ? "it is a catalogue of this project"
    : `it lists ${rows.length} of the ${counted(items, "item")}, like a catalogue,`;
  refuse(`${what} and has no column label. If every row of it is wanted, add --all-yes`);
}

/** `pages` says where the genre lies, unless it only gives each book's length, as in a list of the items. */
function readPagesColumn(project: Project, genre: Genre, rows: readonly LabelRow[], refuse: Refuse): void {
  const filled = rows.map(({ cells }) => cells).filter(({ pages }) => pages);
  const lengthOf = (id: string): unknown =>
    project.database.value("SELECT pages FROM items WHERE key = ?", findItem(project, id) ?? null);
  const { placeColumn } = unitKindOf(genre);
  if (rows.some(({ cells }) => cells[placeColumn]) || filled.every(({ id, pages }) => Number(pages) === lengthOf(id)))
    return;
  for (const cells of filled) cells[placeColumn] = cells.pages;
  if (!filled.some(({ pageRange }) => pageRange)) return;
  const isOnWanted = filled.every(({ label }) => rows[0].sheet.listsWanted || isWanted(verdictOf(label)));
  const hasSpans = filled.some(({ pages }) => /\d\s*[-–,;]\s*\d/.test(pages));
  if (!isOnWanted || !(hasSpans || filled.length < rows.length)) {
    refuse(
      "its column pages may give where the genre lies, or only how long each book is. Add --page-range-column pages, or --ignore-column pages",
    );
  }
}
