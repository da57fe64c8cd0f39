import type { CatalogueRecord } from "../formats/format.ts";
import type { Project } from "../project/project.ts";
import { describes, describesSql, rootsAbove } from "./catalogue-sources.ts";
import { pathNames, STRENGTH } from "./names.ts";

export interface StoredRecord {
  key: number;
  reading: number;
  /** The item that was made for it. */
  item: number | null;
  record: CatalogueRecord;
}

export type RecordRow = Omit<StoredRecord, "record"> & { record: string };

interface Match extends RecordRow {
  file: number;
  catalogue: string;
  strength: number;
}

/** The file that a description is sought for. */
export interface Described {
  location?: string;
  /** Files elsewhere that have the same name. */
  rivals?: { name: string; locations: string[]; hasPlainId: boolean };
}

/** Far more than any real item has; a name such as "manifest" can stand in every record. */
const MOST_RECORDS_PER_NAME = 200;

const NAMED = `SELECT records.key, file, location AS catalogue, reading, item, strength, records.record
  FROM record_names CROSS JOIN records ON records.key = record_names.record CROSS JOIN files ON files.key = file
  WHERE name = ?1 AND (?2 IS NULL OR ${describesSql("records.file", "?2")}) LIMIT ${MOST_RECORDS_PER_NAME}`;

export function latestCatalogueFirst(one: Omit<StoredRecord, "record">, other: Omit<StoredRecord, "record">): number {
  return other.reading - one.reading || one.key - other.key;
}

export function parsedRecord({ key, reading, item, record }: RecordRow): StoredRecord {
  return { key, reading, item, record: JSON.parse(record) };
}

/** The records that go by one of `names`: only the surest, the most recently read catalogue first. */
export function recordsNamed(
  project: Project,
  names: readonly string[],
  { location, rivals }: Described = {},
): StoredRecord[] {
  if (names.length === 0) return [];
  const roots = location === undefined ? null : JSON.stringify(rootsAbove(location));
  const matches = names.flatMap((name) => {
    const named = project.database.all<Match>(NAMED, name, roots);
    const byPath = location && named.length > 1 && namedByPath(project, named, location, roots);
    if (byPath) return byPath;
    const sure = named.filter(({ strength }) => strength > STRENGTH.linkPart || named.length === 1);
    return location && rivals?.name === name ? wonAgainst(project, sure, location, rivals) : sure;
  });
  const surest = new Map<number, number>();
  for (const { file, strength } of matches) surest.set(file, Math.max(strength, surest.get(file) ?? 0));
  return matches
    .filter(({ file, strength }) => strength === surest.get(file))
    .sort(latestCatalogueFirst)
    .map(parsedRecord);
}

/** Of several rows with one file name, those that give the file's folder too. Undefined if the rows give no folders. */
function namedByPath(
  project: Project,
  named: readonly Match[],
  location: string,
  roots: string | null,
): Match[] | undefined {
  const givesFolder = ({ record }: Match): boolean => /"files":\["[^"]*\//.test(record);
  const withFolders = named.filter(givesFolder);
  if (new Set(withFolders.map(({ file }) => file)).size === withFolders.length) return undefined;
  const others = named.filter((match) => !givesFolder(match) && match.strength > STRENGTH.linkPart);
  for (const name of pathNames(location)) {
    const matches = project.database.all<Match>(NAMED, name, roots);
    if (matches.length > 0) return [...matches, ...others];
  }
  return others;
}

/** Of several files with one name, a row describes the one whose path it gives, or else the nearest to its catalogue. */
function wonAgainst(
  project: Project,
  matches: readonly Match[],
  location: string,
  { locations, hasPlainId }: NonNullable<Described["rivals"]>,
): Match[] {
  const nearness = ({ catalogue, record }: Match, place: string): number => {
    const { aliases = [] }: CatalogueRecord = JSON.parse(record);
    const [path, ...given] = [place, ...aliases].map((text) => `/${text.replaceAll("\\", "/").replace(/^\.?\//, "")}`);
    if (given.some((end) => end.lastIndexOf("/") > 0 && path.endsWith(end))) return Number.POSITIVE_INFINITY;
    let shared = 0;
    while (shared < place.length && place[shared] === catalogue[shared]) shared++;
    return shared;
  };
  const won = matches.filter((match) =>
    locations
      .filter((rival) => describes(project, match.file, rival))
      .every((rival) => nearness(match, location) - nearness(match, rival) > (hasPlainId ? -1 : 0)),
  );
  const nearest = Math.max(...won.map((match) => nearness(match, location)));
  const isGivenWithIt = ({ file }: Match): boolean => locations.every((rival) => !describes(project, file, rival));
  return won.filter((match) => nearness(match, location) === nearest || isGivenWithIt(match));
}
