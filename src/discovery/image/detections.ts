import { eachPlace, inJobs, type PagePlace, skippedPage } from "../../catalogue/page-places.ts";
import { VERSION } from "../../installation.ts";
import { job, runInOrder } from "../../jobs/job.ts";
import type { Database } from "../../project/database.ts";
import { digestOf } from "../../project/digest.ts";
import type { Project } from "../../project/project.ts";
import { diskPathsOf } from "../../sources/location.ts";
import type { Task } from "../../task.ts";
import type { Detecting, PageFindings } from "./detect-pages.job.ts";

const detectJob = job<typeof import("./detect-pages.job.ts")>("detect-pages", {
  paths: ({ places }) => diskPathsOf(places.flatMap(({ location, image }) => [location, image?.location ?? location])),
  divide: (input) => input.places.map((place) => ({ ...input, places: [place] })),
  setAside: ({ places }, problem) => places.map((place) => ({ place, problem })),
});

const SCHEMA = `CREATE TABLE findings (
  run TEXT, page INTEGER, stamp TEXT NOT NULL, findings TEXT NOT NULL, PRIMARY KEY (run, page)
) WITHOUT ROWID`;

/** What one model, with one set of settings, finds on a project's pages. It lies in the cache, not in memory. */
export class Detections {
  readonly #project: Project;
  readonly #settings: Detecting;
  readonly #run: string;
  readonly #cache: Database;

  constructor(project: Project, settings: Detecting) {
    this.#project = project;
    this.#settings = settings;
    this.#run = digestOf(settings);
    this.#cache = project.cache("findings", VERSION, SCHEMA);
  }

  /** None if the page could not be read. */
  on({ page, stamp }: PagePlace): PageFindings | undefined {
    const sql = "SELECT findings FROM findings WHERE run = ? AND page = ? AND stamp = ?";
    const json = this.#cache.value<string>(sql, this.#run, page, stamp);
    return json ? JSON.parse(json) : undefined;
  }

  /** Goes through the pages that an earlier run has not, and names those that cannot be read. */
  async complete(pages: readonly number[], task: Task): Promise<void> {
    const due: number[] = [];
    for (const place of eachPlace(this.#project, pages)) if (!this.on(place)) due.push(place.page);
    let done = 0;
    for await (const detected of runInOrder(this.#project.runner, detectJob, this.#jobs(due), task.signal)) {
      this.#cache.transaction(() => {
        for (const { place, ...outcome } of detected) {
          if ("problem" in outcome) task.onNotice?.(skippedPage(place, outcome.problem));
          else {
            const values = [this.#run, place.page, place.stamp, JSON.stringify(outcome.findings)];
            this.#cache.run("INSERT OR REPLACE INTO findings VALUES (?, ?, ?, ?)", ...values);
          }
        }
      });
      done += detected.length;
      task.onProgress?.({ step: "Looking for verse", done, total: due.length });
    }
  }

  *#jobs(pages: readonly number[]): Generator<Detecting & { places: PagePlace[] }> {
    for (const places of inJobs(eachPlace(this.#project, pages))) yield { ...this.#settings, places };
  }
}
