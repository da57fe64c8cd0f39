import type { Database } from "../../project/database.ts";
import { digestOf } from "../../project/digest.ts";
import type { ShapeStore } from "./shape-store.ts";

const SCHEMA = `CREATE TABLE scored (
  line INTEGER, page INTEGER, odds REAL NOT NULL, earlier REAL NOT NULL, model INTEGER NOT NULL, lessons INTEGER NOT NULL,
  PRIMARY KEY (line, page)
) WITHOUT ROWID`;

const FIELDS = ["odds", "earlier", "model", "lessons"] as const;

/** A short number that stands for any JSON. */
export function numberFor(value: unknown): number {
  return Number.parseInt(digestOf(value).slice(0, 8), 16);
}

/** Which model read a page, by a number that stands for it, and from how many labelled pages that had learnt. */
export interface Scorer {
  model: number;
  lessons: number;
}

function scoresCache({ project, detector, version }: ShapeStore): Database {
  return project.cache(`scored-${detector}`, `1 ${version}`, SCHEMA);
}

export function forgetScores(store: ShapeStore, pages: readonly number[]): void {
  scoresCache(store).run("DELETE FROM scored WHERE page IN (SELECT value FROM json_each(?))", JSON.stringify(pages));
}

/** The score that each page was last given by a line of models, and by whom, by the page's key. It is NaN until there is one. */
export class PageScores {
  readonly odds: Float64Array;
  /** What it had before that, if anything. */
  readonly earlier: Float64Array;
  readonly model: Float64Array;
  readonly lessons: Float64Array;
  readonly #store: ShapeStore;
  readonly #line: number;

  /** `line` names all that the models have in common, such as their genre. */
  constructor(store: ShapeStore, line: unknown) {
    this.#store = store;
    this.#line = numberFor(line);
    const size = 1 + (store.project.database.value<number>("SELECT max(key) FROM pages") ?? 0);
    const lists = ["page", ...FIELDS].map((column) => `json_group_array(${column})`);
    const json = scoresCache(store).get(`SELECT ${lists} FROM scored WHERE line = ?`, this.#line) as object;
    const [pages, ...values] = Object.values(json).map((list): number[] => JSON.parse(list));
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
        cache.run("INSERT OR REPLACE INTO scored VALUES (?, ?, ?, ?, ?, ?)", this.#line, page, ...values);
        [this.odds[page], this.earlier[page], this.model[page], this.lessons[page]] = values;
      }
    });
  }
}
