import type { Genre } from "../../labels/genres.ts";
import type { Database } from "../../project/database.ts";
import type { ShapeStore } from "./shape-store.ts";

const SCHEMA = `CREATE TABLE readings (
  genre INTEGER, page INTEGER, odds REAL NOT NULL, model INTEGER NOT NULL, lessons INTEGER NOT NULL, PRIMARY KEY (genre, page)
) WITHOUT ROWID`;

const FIELDS = ["odds", "model", "lessons"] as const;

/** Which model read a page, by a number that stands for it, and from how many labelled pages that had learnt. */
export interface Reader {
  model: number;
  lessons: number;
}

function readingsCache({ project, detector, version }: ShapeStore): Database {
  return project.cache(`readings-${detector}`, `1 ${version}`, SCHEMA);
}

export function forgetReadings(store: ShapeStore, pages: readonly number[]): void {
  readingsCache(store).run(
    "DELETE FROM readings WHERE page IN (SELECT value FROM json_each(?))",
    JSON.stringify(pages),
  );
}

/** The score that each page was last given in a genre, and by whom, by the page's key. It is NaN until there is one. */
export class Readings {
  readonly odds: Float64Array;
  readonly model: Float64Array;
  readonly lessons: Float64Array;
  readonly #store: ShapeStore;
  readonly #genre: number;

  constructor(store: ShapeStore, genre: Genre) {
    this.#store = store;
    this.#genre = genre.key;
    const size = 1 + (store.project.database.value<number>("SELECT max(key) FROM pages") ?? 0);
    const lists = ["page", ...FIELDS].map((column) => `json_group_array(${column})`);
    const json = readingsCache(store).get(`SELECT ${lists} FROM readings WHERE genre = ?`, genre.key) as object;
    const [pages, ...values] = Object.values(json).map((list): number[] => JSON.parse(list));
    [this.odds, this.model, this.lessons] = values.map((list) => {
      const byPage = new Float64Array(size).fill(Number.NaN);
      for (let at = 0; at < pages.length; at++) byPage[pages[at]] = list[at];
      return byPage;
    });
  }

  keep(scores: readonly { page: number; odds: number }[], { model, lessons }: Reader): void {
    const cache = readingsCache(this.#store);
    cache.transaction(() => {
      for (const { page, odds } of scores) {
        cache.run("INSERT OR REPLACE INTO readings VALUES (?, ?, ?, ?, ?)", this.#genre, page, odds, model, lessons);
        [this.odds[page], this.model[page], this.lessons[page]] = [odds, model, lessons];
      }
    });
  }
}
