import { eachPlace, inJobs, type PagePlace, skippedPage } from "../../catalogue/page-places.ts";
import type { ImageModel } from "../../image/detector.ts";
import { DETECTORS, type DetectorName } from "../../image/detectors.ts";
import { job, runInOrder } from "../../jobs/job.ts";
import { latestRevision } from "../../project/change-log.ts";
import type { Database } from "../../project/database.ts";
import type { Project } from "../../project/project.ts";
import { inSlices } from "../../slices.ts";
import type { Task } from "../../task.ts";
import { forgetReadings } from "./readings.ts";
import type { PagesToScore, ScoredPage } from "./score-pages.job.ts";

const examineJob = job<typeof import("./examine-pages.job.ts")>("examine-pages");
const scoreJob = job<typeof import("./score-pages.job.ts")>("score-pages");

const SCHEMA = `
CREATE TABLE shapes (page INTEGER PRIMARY KEY, packed BLOB NOT NULL);
CREATE TABLE stamps (page INTEGER PRIMARY KEY, stamp TEXT NOT NULL);
CREATE TABLE unread (page INTEGER PRIMARY KEY);
CREATE TABLE caught_up (revision INTEGER NOT NULL); INSERT INTO caught_up VALUES (-1);
CREATE TABLE models (genre INTEGER PRIMARY KEY, lesson TEXT NOT NULL, model TEXT NOT NULL);`;

const PAGES_PER_SCORING = 20;

/** What one detector keeps of a project's pages, in the cache. Each page is decoded once, whatever is sought on it. */
export class ShapeStore {
  readonly project: Project;
  readonly detector: DetectorName;
  readonly version: string;

  constructor(project: Project, detector: DetectorName) {
    this.project = project;
    this.detector = detector;
    this.version = DETECTORS[detector].version;
  }

  get cache(): Database {
    return this.project.cache(`shapes-${this.detector}`, `1 ${this.version}`, SCHEMA);
  }

  /** Examines every page that is new, has changed, or could not be read the last time. */
  async catchUp(task: Task): Promise<void> {
    const [revision, seen] = [latestRevision(this.project), this.cache.value<number>("SELECT revision FROM caught_up")];
    const touched = this.project.database.gather<number>(
      "key",
      "(SELECT pages.key FROM items CROSS JOIN pages ON item = items.key WHERE revision > ?)",
      seen !== undefined && seen <= revision ? seen : -1,
    );
    await this.examine([...new Set([...touched, ...this.cache.gather<number>("page", "unread")])], task);
    if (seen !== revision) this.cache.run("UPDATE caught_up SET revision = ?", revision);
  }

  /** Examines those of `pages` that it does not hold yet. Each is stored as it is done, so a stopped run loses none. */
  async examine(pages: readonly number[], task: Task): Promise<void> {
    const { project, cache, detector } = this;
    const due: number[] = [];
    const changed: number[] = [];
    for (const { page, stamp } of eachPlace(project, pages)) {
      const known = this.stampOf(page);
      if (known !== stamp) due.push(page);
      if (known !== stamp && known !== undefined) changed.push(page);
    }
    if (changed.length > 0) forgetReadings(this, changed);
    function* inputs(): Generator<{ detector: DetectorName; places: PagePlace[] }> {
      for (const places of inJobs(eachPlace(project, due))) yield { detector, places };
    }
    let done = 0;
    for await (const examinations of runInOrder(project.runner, examineJob, inputs(), task.signal)) {
      cache.transaction(() => {
        for (const examination of examinations) {
          const { page, stamp } = examination.place;
          for (const table of ["shapes", "stamps", "unread"]) cache.run(`DELETE FROM ${table} WHERE page = ?`, page);
          if ("problem" in examination) {
            cache.run("INSERT INTO unread VALUES (?)", page);
            task.onNotice?.(skippedPage(examination.place, examination.problem));
          } else {
            cache.run("INSERT INTO shapes VALUES (?, ?)", page, examination.packed);
            cache.run("INSERT INTO stamps VALUES (?, ?)", page, stamp);
          }
        }
      });
      done += examinations.length;
      task.onProgress?.({ step: "Analysing pages", done, total: due.length });
    }
  }

  stampOf(page: number): string | undefined {
    return this.cache.value<string>("SELECT stamp FROM stamps WHERE page = ?", page);
  }

  /** None if the page could not be read. */
  packed(page: number): Uint8Array | undefined {
    return this.cache.value<Uint8Array>("SELECT packed FROM shapes WHERE page = ?", page);
  }

  /** What a model finds on each of `pages` that could be read. */
  async *detect(
    model: ImageModel,
    pages: readonly number[],
    threshold: number,
    task: Task = {},
  ): AsyncGenerator<ScoredPage> {
    const inputs = this.#scoringJobs(model, pages, threshold);
    for await (const scored of runInOrder(this.project.runner, scoreJob, inputs, task.signal)) yield* scored;
  }

  *#scoringJobs(model: ImageModel, pages: readonly number[], threshold: number): Generator<PagesToScore> {
    for (const some of inSlices(pages, PAGES_PER_SCORING)) {
      const held = some.flatMap((page) => {
        const packed = this.packed(page);
        return packed ? { page, packed } : [];
      });
      yield { model, threshold, pages: held };
    }
  }
}
