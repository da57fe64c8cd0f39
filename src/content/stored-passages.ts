import type { Project } from "../project/project.ts";
import type { AnchoredPassage, PassagePlace } from "./passage-places.ts";
import { addPage, numberPastEnd } from "./stored-pages.ts";

/** A passage as it lies in the version of a text that has this digest. */
export interface PlacedPassage extends AnchoredPassage {
  digest: string | null;
}

export interface StoredPassage extends AnchoredPassage {
  key: number;
  id: string;
  item: number;
  /** Its words are not in the text as it is now. */
  isLost: boolean;
}

const PASSAGE = `json_object('key', key, 'id', id, 'item', item, 'anchor', json(anchor), 'firstPage', first_page,
  'firstLine', first_line, 'start', start, 'lastPage', last_page, 'lastLine', last_line, 'end', "end",
  'isLost', json(iif(is_lost, 'true', 'false')))`;

/** Those of these regions that are passages, in reading order. */
export function passagesAmong(project: Project, regions: readonly number[]): StoredPassage[] {
  const from =
    'passages WHERE key IN (SELECT value FROM json_each(?)) ORDER BY item, first_page, start, last_page, "end"';
  return project.database.gather(PASSAGE, from, JSON.stringify(regions));
}

/** A passage as it was last placed, or nothing if the region is a box. */
export function storedPassage(project: Project, region: number): PlacedPassage | undefined {
  const [passage] = passagesAmong(project, [region]);
  const digest = project.database.value<string | null>("SELECT digest FROM all_regions WHERE key = ?", region) ?? null;
  return passage && { ...passage, digest };
}

export function passagesOfItem(project: Project, item: number): StoredPassage[] {
  return project.database.gather(PASSAGE, "passages WHERE item = ?", item);
}

/** The key of a passage, which is made if it is new. */
export function storePassage(project: Project, item: number, passage: PlacedPassage): number {
  const { database } = project;
  const { firstPage, start, lastPage, end, digest } = passage;
  const anchor = JSON.stringify(passage.anchor);
  const known = database.value<number>(
    `SELECT key FROM all_regions WHERE item = ? AND (anchor = ? OR (digest, first_page, start, last_page, "end") = (?, ?, ?, ?, ?))`,
    ...[item, anchor, digest, firstPage, start, lastPage, end],
  );
  if (known !== undefined) return known;
  const key = database.run("INSERT INTO all_regions (item, anchor) VALUES (?, ?)", item, anchor);
  movePassage(project, key, passage, digest);
  return key;
}

export function movePassage(project: Project, key: number, place: PassagePlace, digest: string | null): void {
  project.database.run(
    'UPDATE all_regions SET (digest, first_page, first_line, start, last_page, last_line, "end") = (?, ?, ?, ?, ?, ?, ?) WHERE key = ?',
    ...[digest, place.firstPage, place.firstLine, place.start, place.lastPage, place.lastLine, place.end, key],
  );
}

/** The key of the page of text on which a passage's labels are counted. Those of a lost passage wait on a lost page. */
export function pageOfPassage(project: Project, key: number): number {
  const { database } = project;
  const [{ item, firstPage, isLost }] = passagesAmong(project, [key]);
  const page = isLost
    ? database.value<number>(
        "SELECT page FROM all_labels JOIN all_pages ON all_pages.key = page WHERE +region = ? AND removed = 'page'",
        key,
      )
    : textPageKey(project, item, firstPage);
  return page ?? addLostTextPage(project, item);
}

/** A removed item's pages are found too. */
export function textPageKey(project: Project, item: number, number: number): number | undefined {
  const sql = "SELECT key FROM all_pages WHERE item = ? AND is_text = 1 AND number = ? AND removed IS NOT 'page'";
  return project.database.value(sql, item, number);
}

export function addLostTextPage(project: Project, item: number): number {
  return addPage(project, item, { number: numberPastEnd(project, item, 0), hasLayout: false, isText: true }, "page");
}
