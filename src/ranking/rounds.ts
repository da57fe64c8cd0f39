import type { Genre } from "../labels/genres.ts";
import type { Project } from "../project/project.ts";
import type { StratumRanking } from "./ranking.ts";
import type { Trainer } from "./trainer.ts";

/** One pass of ranking and reviewing, with what a methods section must say of it. */
export interface Round {
  number: number;
  time: string;
  model: string;
  by: string | null;
  seed: number;
  /** The features that the model saw, such as which word rates. */
  features: string;
}

export function listRounds(project: Project, genre: Genre): Round[] {
  return project.database.all(
    "SELECT number, time, model, stratum_by AS by, seed, features FROM rounds WHERE genre = ? ORDER BY number",
    genre.key,
  );
}

/**
 * The number of the round that a new ranking belongs to. The last round goes on until it has `verdictsPerRound`
 * verdicts or the model changes, so that ranking twice, or retraining after every verdict, does not make a round.
 */
export function currentRound(
  project: Project,
  genre: Genre,
  { by, seed }: Pick<Trainer, "by" | "seed">,
  rankings: readonly StratumRanking[],
  verdictsPerRound = 1,
): number {
  const { database } = project;
  const distinct = (names: string[]): string => [...new Set(names)].join(", ");
  const model = distinct(rankings.map(({ method }) => method));
  const features = distinct(rankings.map(({ learner }) => learner.features));
  return database.transaction(() => {
    const last = listRounds(project, genre).at(-1);
    const sql = "SELECT count(*) FROM labels WHERE genre = ? AND round = ?";
    const verdicts = database.value<number>(sql, genre.key, last?.number ?? 0) as number;
    const isSame = last?.model === model && last.by === (by ?? null) && last.seed === seed;
    if (isSame && verdicts < verdictsPerRound) return last.number;
    // Imported labels bring their own rounds.
    const highest = database.value<number>("SELECT max(round) FROM labels WHERE genre = ?", genre.key) ?? 0;
    const number =
      last && verdicts === 0 && last.number > highest ? last.number : Math.max(last?.number ?? 0, highest) + 1;
    const values = [genre.key, number, new Date().toISOString(), model, by ?? null, seed, features];
    database.run(
      "INSERT OR REPLACE INTO rounds (genre, number, time, model, stratum_by, seed, features) VALUES (?, ?, ?, ?, ?, ?, ?)",
      ...values,
    );
    return number;
  });
}

/** Notes the head of each ranking that is given to the user, so that a verdict given on it later is known to come from this round. */
export function recordProposals(
  project: Project,
  genre: Genre,
  round: number,
  rankings: readonly StratumRanking[],
  depth: number,
): void {
  project.database.transaction(() => {
    for (const { units, method } of rankings) {
      project.database.run(
        `INSERT INTO proposals (genre, unit, round, model, rank, time) SELECT ?, value, ?, ?, key + 1, ? FROM json_each(?) WHERE 1
         ON CONFLICT DO UPDATE SET model = excluded.model, rank = excluded.rank`,
        ...[genre.key, round, method, new Date().toISOString(), JSON.stringify(units.slice(0, depth))],
      );
    }
  });
}
