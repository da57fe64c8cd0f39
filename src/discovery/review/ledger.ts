import type { Genre } from "../../labels/genres.ts";
import type { Verdict } from "../../labels/label.ts";
import type { Unit } from "../../labels/units.ts";
import { type Standing, standings } from "../../labels/verdicts.ts";
import type { Project } from "../../project/project.ts";
import { labelsState } from "../model-cache.ts";

/** Where the review of a genre stands. */
export interface Ledger {
  /** Changes whenever the rest does, whichever process made the change. */
  state: string;
  settled: ReadonlyMap<Unit, Standing>;
  /** Drawn for a random sample but not judged yet, in reading order, with the sample's name. */
  awaiting: ReadonlyMap<Unit, string>;
  /** How many the samples have drawn in all. */
  drawn: number;
}

const ledgers = new WeakMap<Project, Map<number, Ledger>>();

const DRAWN = "samples CROSS JOIN sample_units ON sample = key WHERE genre = ?";

/** Worked out once for each change, because every list and queue asks. */
export function ledgerOf(project: Project, genre: Genre): Ledger {
  const { database } = project;
  const state = `${labelsState(project, genre)} ${database.value(`SELECT count(*) FROM ${DRAWN}`, genre.key)}`;
  const known = ledgers.get(project) ?? new Map<number, Ledger>();
  ledgers.set(project, known);
  if (known.get(genre.key)?.state !== state) {
    const settled = standings(project, genre);
    const drawn = database.gather<[Unit, string]>(
      "json_array(unit, name)",
      `${DRAWN} ORDER BY key, position`,
      genre.key,
    );
    known.set(genre.key, {
      state,
      settled,
      drawn: drawn.length,
      awaiting: new Map(drawn.filter(([unit]) => !settled.has(unit))),
    });
  }
  return known.get(genre.key) as Ledger;
}

export function opinionOf(standing: Standing | undefined, annotator: string): Verdict | undefined {
  return standing?.opinions.find((label) => label.annotator === annotator)?.verdict as Verdict | undefined;
}

/** Everyone who has given a verdict, in any genre. */
export function annotatorNames(project: Project): string[] {
  return project.database.gather("annotator", "(SELECT DISTINCT annotator FROM labels) ORDER BY annotator");
}
