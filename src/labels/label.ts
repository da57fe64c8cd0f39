import type { Project } from "../project/project.ts";
import type { Genre } from "./genres.ts";
import type { Unit } from "./units.ts";

export const VERDICTS = ["yes", "partly", "no", "unsure"] as const;
export type Verdict = (typeof VERDICTS)[number];

/** How an item came before the annotator. `random` alone gives a fair picture of the collection. */
export const ORIGINS = ["random", "search", "model", "import", "manual"] as const;
export type Origin = (typeof ORIGINS)[number];

/** What a label is about, as keys. */
export interface Target {
  item: number;
  page: number | null;
  region: number | null;
}

export interface Provenance {
  origin: Origin;
  /** The name of the random sample that drew it. */
  sample: string | null;
  /** The model that proposed it, at which rank and in which round of ranking. */
  model: string | null;
  rank: number | null;
  round: number | null;
}

export interface Label extends Target, Provenance {
  key: number;
  /** `withdrawn` takes back the annotator's last verdict on the same target, so that the one before it stands. */
  verdict: Verdict | "withdrawn";
  /** The pages in which the genre lies, such as "12-40, 55". */
  pageRange: string | null;
  /** Not the genre, but easily taken for it. */
  lookAlike: boolean;
  /** A decision that the annotators reached together, which settles their earlier verdicts. */
  joint: boolean;
  annotator: string;
  time: string;
  note: string;
  imported: boolean;
}

export function unitOf({ item, page }: Target): Unit {
  return page ?? item;
}

export function isWanted(verdict: Label["verdict"] | "conflict" | undefined): boolean {
  return verdict === "yes" || verdict === "partly";
}

const LABEL = `json_object('key', key, 'item', item, 'page', page, 'region', region, 'verdict', verdict,
  'pageRange', page_range, 'lookAlike', json(iif(look_alike, 'true', 'false')), 'joint', json(iif(joint, 'true', 'false')),
  'annotator', annotator, 'time', time, 'note', note, 'origin', origin, 'sample', sample, 'model', model, 'rank', rank,
  'round', round, 'imported', json(iif(imported, 'true', 'false')))`;

/** Every label ever given in a genre, or to one item in it, oldest first. */
export function labelHistory(project: Project, genre: Genre, item?: number): Label[] {
  if (item === undefined) return project.database.gather(LABEL, "labels WHERE genre = ? ORDER BY time, key", genre.key);
  return project.database.gather(LABEL, "labels WHERE genre = ? AND item = ? ORDER BY time, key", genre.key, item);
}

export function insertLabel(project: Project, genre: Genre, label: Omit<Label, "key">, token?: string): Label {
  const key = project.database.run(
    `INSERT INTO labels VALUES (NULL, ${Array(18).fill("?")})`,
    ...[genre.key, label.item, label.page, label.region, label.verdict, label.pageRange],
    ...[Number(label.lookAlike), Number(label.joint), label.annotator, label.time, label.note],
    ...[label.origin, label.sample, label.model, label.rank, label.round, Number(label.imported), token ?? null],
  );
  return { ...label, key };
}
