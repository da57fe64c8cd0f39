import { distance } from "fastest-levenshtein";
import { groupBy, oncePerKey } from "../../basics/collections.ts";
import { counted, firstFew } from "../../basics/wording.ts";
import type { KnownItem } from "../../catalogue/content-identity.ts";
import { addOtherDigest, itemsWithOtherDigest, knownItems } from "../../catalogue/content-identity.ts";
import { freeId, giveUpId, takeId } from "../../catalogue/item-ids.ts";
import { labelsOn, markPresent, setAsideReplaced } from "../../catalogue/removal.ts";
import type { CatalogueRecord } from "../../formats/format.ts";
import { nextRevision } from "../../project/change-log.ts";
import { searchWords } from "../../text/wildcards.ts";
import type { CataloguePass } from "./store-records.ts";
import { forgetRecords, recordAt } from "./store-records.ts";

interface Row {
  key: number;
  id: string;
  digest: string;
  item: number | null;
}

/** Such an id only counts the rows, and changes when they are sorted. */
const RUNNING_NUMBER = /^\d{1,6}$/;
/** More rows than this with one title, or one author and year, are not compared with each other. */
const MOST_ALIKE = 50;
const TYPOS_PER_LETTER = 0.15;

/**
 * Gives each row of a catalogue that was read again the item that it had before, by what it says and not by where it
 * stands. If the table was read whole, items whose rows have gone are set aside, unless they have labels or a text.
 */
export function recogniseRecords(pass: CataloguePass, isWhole: boolean): void {
  const { project, file, reading, task } = pass;
  const { database } = project;
  const rowsWhere = (condition: string): Row[] =>
    database.gather(
      "json_object('key', key, 'id', id, 'digest', digest, 'item', item)",
      `records WHERE file = ? AND ${condition} ORDER BY key`,
      file,
      reading,
    );
  const older = rowsWhere("reading < ? AND item IS NOT NULL");
  const fresh = rowsWhere("reading = ?");
  const itemOf = new Map<Row, number>();
  const claimed = new Set<number>();
  const claim = (row: Row, item: number): void => {
    if (itemOf.has(row) || claimed.has(item)) return;
    itemOf.set(row, item);
    claimed.add(item);
  };
  const open = (): Row[] => fresh.filter((row) => !itemOf.has(row));
  const left = (): Row[] => older.filter(({ item }) => !claimed.has(item as number));
  const recordOf = oncePerKey((row: Row): CatalogueRecord => recordAt(project, row.key).record);

  const byDigest = groupBy(older, ({ digest }) => digest);
  for (const [digest, rows] of groupBy(fresh, (row) => row.digest)) {
    for (const [row, old] of pairAlike(rows, byDigest.get(digest) ?? [], recordOf)) claim(row, old.item as number);
  }
  const own = new Set(older.map(({ item }) => item));
  for (const row of open()) {
    for (const item of itemsWithOtherDigest(project, row.digest)) {
      const isElsewhere = item.removed === null || item.removed === "item";
      const isIt = own.has(item.key) || !isElsewhere || item.name === row.id || !recordOf(row).id;
      if (isIt && (item.file === null || isElsewhere)) claim(row, item.key);
    }
  }
  const keysOf = (row: Row): string[] => {
    const { title = "", author = "", year, link } = recordOf(row);
    return [
      `id ${row.id}`,
      `start ${title.slice(0, 8)}`,
      `end ${title.slice(-8)}`,
      `by ${author} ${year}`,
      `at ${link}`,
    ];
  };
  const near = groupBy(
    left().flatMap((old) => keysOf(old).map((key) => ({ key, old }))),
    ({ key }) => key,
  );
  const corrections = (near.size > 0 ? open() : []).flatMap((row) => {
    const candidates = keysOf(row).flatMap((key) =>
      (near.get(key) ?? []).length > MOST_ALIKE ? [] : (near.get(key) ?? []),
    );
    return [...new Set(candidates.map(({ old }) => old))]
      .filter((old) => isWhole || old.id === row.id)
      .map((old) => ({ row, old, change: changeBetween(recordOf(old), recordOf(row)) }));
  });
  for (const { row, old, change } of corrections.sort((one, other) => one.change - other.change)) {
    if (Number.isFinite(change)) claim(row, old.item as number);
  }

  const revision = nextRevision(project);
  const known = (key: number): KnownItem => knownItems(project, "all_items.key = ?", key)[0];
  const freshIds = new Set(fresh.map(({ id }) => id));
  const gone = (isWhole ? left() : [])
    .map(({ item }) => known(item as number))
    .filter(({ key, file: text, removed }) => {
      const isListedElsewhere = database.get("SELECT 1 FROM records WHERE item = ? AND +file != ?", key, file);
      return text === null && !removed && !isListedElsewhere;
    });
  const staying = gone.filter(({ key, name }) => !freshIds.has(name) && labelsOn(project, key).length > 0);
  for (const item of gone) if (!staying.includes(item)) setAsideReplaced(project, item, revision, task);
  if (staying.length > 0) {
    task.onNotice?.(
      `The catalogue no longer lists ${firstFew(
        staying.map(({ id }) => id),
        5,
      )}. Having labels, they stay until you run: gleaner remove ID`,
    );
  }
  const renamed = [...itemOf]
    .map(([row, key]) => ({ row, item: known(key) }))
    .filter(
      ({ row, item }) =>
        (item.removed ?? "item") !== "item" || (item.name !== row.id && item.file === null && recordOf(row).id),
    );
  for (const { item } of renamed) giveUpId(project, item);
  for (const { row, item } of renamed) {
    takeId(
      project,
      item.key,
      freeId(project, row.id, () => undefined, task),
      row.id,
    );
    if (item.removed !== "item") markPresent(project, item.key, revision);
  }
  const changes = renamed.flatMap(({ row, item }) => (item.removed ? [] : `${item.id} is now ${row.id}`));
  if (changes.length > 0)
    task.onNotice?.(
      `${counted(changes.length, "record has", "records have")} a new id, and kept any labels: ${firstFew(changes, 5)}.`,
    );
  for (const [row, item] of itemOf) {
    database.run("UPDATE records SET item = ? WHERE key = ?", item, row.key);
    addOtherDigest(project, item, row.digest);
  }
  forgetRecords(
    project,
    older.filter(({ item }) => claimed.has(item as number)).map(({ key }) => key),
  );
}

/** Rows with one title, author, year and link, such as the volumes of a work, are told apart by their other columns. */
function pairAlike(rows: readonly Row[], older: readonly Row[], recordOf: (row: Row) => CatalogueRecord): [Row, Row][] {
  if (older.length === 0) return [];
  if (rows.length === 1 && older.length === 1) return [[rows[0], older[0]]];
  const cellsOf = (row: Row): string[] => {
    const { fields = {}, subjects, id } = recordOf(row);
    const cells = Object.entries(fields).filter(([, value]) => value !== id || !RUNNING_NUMBER.test(id));
    return [...cells, ["subjects", subjects]].map((cell) => cell.join());
  };
  const pairsBy = (keyOf: (row: Row) => string): [Row, Row][] => {
    const groups = groupBy(older, keyOf);
    return rows.flatMap(
      (row) =>
        groups
          .get(keyOf(row))
          ?.splice(0, 1)
          .map((old): [Row, Row] => [row, old]) ?? [],
    );
  };
  const alike = [...pairsBy((row) => `${row.id} ${cellsOf(row)}`), ...pairsBy((row) => cellsOf(row).join())];
  if (older.length > MOST_ALIKE) return [...alike, ...pairsBy(({ id }) => id)];
  const scored = rows.flatMap((row) =>
    older.map((old) => ({
      row,
      old,
      shared: cellsOf(row).filter((cell) => cellsOf(old).includes(cell)).length + Number(row.id === old.id) / 2,
    })),
  );
  return [
    ...alike,
    ...scored.sort((one, other) => other.shared - one.shared).map(({ row, old }): [Row, Row] => [row, old]),
  ];
}

/** How much a record has changed, if it is a correction of the old one. Infinity if it is another record. */
export function changeBetween(old: CatalogueRecord, now: CatalogueRecord): number {
  const [title, author] = (["title", "author"] as const).map((field) => textChange(old[field], now[field]));
  const year = old.year && now.year && old.year !== now.year ? 1 : 0;
  const agrees = (field: "id" | "title" | "author" | "year" | "link"): boolean =>
    !!old[field] && old[field] === now[field];
  const isNamedAlike = agrees("link") || (agrees("id") && !RUNNING_NUMBER.test(old.id as string));
  if (isNamedAlike && (Number.isFinite(title) || (agrees("author") && year === 0))) return Math.min(title, 1) / 2;
  // "Danforth, S." for "Danforth, Samuel".
  const [surname, newSurname] = [old, now].map((record) => searchWords(record.author ?? "")[0]);
  if (agrees("title") && agrees("year") && surname === newSurname) return Math.min(author, 1);
  if (!old.title || !now.title || (year > 0 && title + author > 0)) return Number.POSITIVE_INFINITY;
  return title + author + year;
}

/** Infinity unless one text is the other with a few typos, or with more at its end. Another number is never a typo. */
function textChange(old = "", now = ""): number {
  const [one, other] = [old, now].map((text) => searchWords(text).join(" ")).sort((a, b) => a.length - b.length);
  if (one === other) return 0;
  if (!one) return 0.5;
  const [numbers, otherNumbers] = [one, other].map((text) => String(text.match(/\d+|\b[ivx]+\b/g)));
  if (numbers !== otherNumbers) return Number.POSITIVE_INFINITY;
  if (one.length >= 20 && other.startsWith(one)) return 0.5;
  const typos = distance(one, other);
  return typos <= Math.max(one.length > 5 ? 2 : 1, TYPOS_PER_LETTER * one.length)
    ? typos / other.length
    : Number.POSITIVE_INFINITY;
}
