import type { Database } from "../../project/database.ts";
import { digestOf } from "../../project/digest.ts";
import type { ShapeStore } from "./shape-store.ts";

const SCHEMA = `CREATE TABLE scored (
  series INTEGER, page INTEGER, odds REAL NOT NULL, earlier REAL NOT NULL, model INTEGER NOT NULL, lessons INTEGER NOT NULL,
  PRIMARY KEY (series, page)
) WITHOUT ROWID`;

const FIELDS = ["odds", "earlier", "model", "lessons"] as const;

/** A 32-bit hash of any JSON. */
export function hashNumber(value: unknown): number {
  return Number.parseInt(digestOf(value).slice(0, 8), 16);
}

/** The model that scored a page: a hash of it, and the number of labelled pages that it learnt from. */
export interface Scorer {
  model: number;
  lessons: number;
}

function scoresCache({ project, detector, version }: ShapeStore): Database {
  return project.cache(`scored-${detector}`, `2 ${version}`, SCHEMA);
}

export function forgetScores(store: ShapeStore, pages: readonly number[]): void {
  scoresCache(store).run("DELETE FROM scored WHERE page IN (SELECT value FROM json_each(?))", JSON.stringify(pages));
}

/** Each page's latest score for one genre, and the model that gave it. Arrays go by page key, with NaN for unscored pages. */
export class PageScores {
  readonly odds: Float64Array;
  /** The score before the latest, or the latest if there was only one. */
  readonly earlier: Float64Array;
  readonly model: Float64Array;
  readonly lessons: Float64Array;
  readonly #store: ShapeStore;
  readonly #series: number;

  /** Successive models share their scores if they have the same `series`, such as their genre. */
  constructor(store: ShapeStore, series: unknown) {
    this.#store = store;
    this.#series = hashNumber(series);
    const size = 1 + (store.project.database.value<number>("SELECT max(key) FROM pages") ?? 0);
    const from = "scored WHERE series = ?";
    const [pages, ...values] = scoresCache(store).gatherColumns(["page", ...FIELDS], from, this.#series);
    [this.odds, this.earlier, this.model, this.lessons] = values.map((list) => {
      const byPage = new Float64Array(size).fill(Number.NaN);
      for (let at = 0; at < pages.length; at++) byPage[pages[at]] = list[at];
      return byPage;
    });
  }

  keep(scores: readonly { page: number; odds: number }[], { model, lessons }: Scorer): void {
    const cache = scoresCache(this.#store);
    cache.transaction(() => {
      for (const { page, odds } of scores) {
        const values = [odds, Number.isNaN(this.odds[page]) ? odds : this.odds[page], model, lessons];
        cache.run(
          "INSERT OR REPLACE INTO scored (series, page, odds, earlier, model, lessons) VALUES (?, ?, ?, ?, ?, ?)",
          this.#series,
          page,
          ...values,
        );
        [this.odds[page], this.earlier[page], this.model[page], this.lessons[page]] = values;
      }
    });
  }
}
