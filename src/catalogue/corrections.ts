import { GleanerError, UsageError } from "../basics/errors.ts";
import type { CatalogueRecord } from "../formats/format.ts";
import type { Project } from "../project/project.ts";

export const CORRECTABLE = ["title", "author", "year"] as const;

/** A reader's correction of the catalogue. It is kept apart from the records, so that no import overwrites it. */
export interface Correction {
  field: (typeof CORRECTABLE)[number];
  /** Null goes back to what the catalogue says. */
  value: string | null;
  annotator: string;
  time: string;
}

/** All that were ever made to an item, oldest first. */
export function correctionHistory(project: Project, item: number): Correction[] {
  const sql = "SELECT field, value, annotator, time FROM corrections WHERE item = ? ORDER BY time, field";
  return project.database.all(sql, item);
}

export function standingCorrections(project: Project, item: number): Correction[] {
  const latest = new Map(correctionHistory(project, item).map((correction) => [correction.field, correction]));
  return [...latest.values()].filter(({ value }) => value !== null);
}

/** An item's corrections, in the form of a record that goes before all others. */
export function correctedRecord(project: Project, item: number): CatalogueRecord {
  return Object.fromEntries(
    standingCorrections(project, item).map(({ field, value }) => [field, field === "year" ? Number(value) : value]),
  );
}

/** Returns whether it is new. */
export function insertCorrection(
  project: Project,
  item: number,
  { field, value, annotator, time }: Correction,
): boolean {
  if (field === "year" && value !== null && !/^[1-9]\d{0,3}$/.test(value)) {
    throw new UsageError(`"${value}" is no year. Write it as 1750.`);
  }
  const sql =
    "INSERT OR IGNORE INTO corrections (item, field, value, annotator, time) VALUES (?, ?, ?, ?, ?) RETURNING 1";
  return project.database.value(sql, item, field, value, annotator, time) !== undefined;
}

export function correctedItems(project: Project): number[] {
  const latest = "(SELECT item, value, max(time) FROM corrections GROUP BY item, field)";
  return project.database.gather("item", `${latest} WHERE value IS NOT NULL`);
}

/** Reads the JSON of `correctionHistory`, as a label file holds it. */
export function parseCorrections(json: string): Correction[] {
  const isSound = ({ field, value, annotator, time }: Correction): boolean =>
    CORRECTABLE.includes(field) && [value ?? "", annotator, time].every((text) => typeof text === "string");
  try {
    const corrections: Correction[] = JSON.parse(json);
    if (corrections.every(isSound)) return corrections;
  } catch {
    // What is no JSON is refused in the same words as what is the wrong JSON.
  }
  throw new GleanerError("Its corrections are not as they were exported. Export the file again, or empty that column.");
}
