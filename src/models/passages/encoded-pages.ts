import { groupBy } from "../../basics/collections.ts";
import type { Task } from "../../basics/task.ts";
import { job, runInOrder } from "../../jobs/job.ts";
import type { Project } from "../../project/project.ts";
import { unitIndex } from "../../units/unit-index.ts";
import type { Unit } from "../../units/unit-kinds.ts";
import type { StoredText } from "./encoded-store.ts";
import type { ReadBytes } from "./encoded-text.ts";
import { readEncodedPage, withPlaces } from "./encoded-text.ts";
import type { PassageWeights } from "./page-scorer.ts";
import { withEncodedTexts } from "./read-encoded.ts";
import type { TextsToScore } from "./score-passages.job.ts";
import scoreTexts from "./score-passages.job.ts";
import type { PlacedPage } from "./views.ts";

const scoreJob = job<typeof import("./score-passages.job.ts")>("score-passages");

/** Less than this is scored sooner than a thread is sent the weights. */
const BYTES_PER_JOB = 48 * 2 ** 20;

/** A project's pages of text, as the model of passages sees them. */
export class EncodedPages {
  readonly #project: Project;
  readonly #texts: ReadonlyMap<number, StoredText>;
  readonly #task: Task;
  /** By a page's key. */
  readonly #items: Int32Array;
  readonly #numbers: Int32Array;

  constructor(project: Project, texts: ReadonlyMap<number, StoredText>, task: Task) {
    this.#project = project;
    this.#texts = texts;
    this.#task = task;
    const { units, items } = unitIndex(project, { countedBy: "textPage" });
    this.#items = new Int32Array(1 + units.reduce((most, unit) => Math.max(most, unit), 0));
    this.#numbers = new Int32Array(this.#items.length);
    for (let at = 0, number = 0; at < units.length; at++) {
      number = items[at] === items[at - 1] ? number + 1 : 1;
      this.#items[units[at]] = items[at];
      this.#numbers[units[at]] = number;
    }
  }

  itemOf(unit: Unit): number {
    return this.#items[unit];
  }

  numberOf(unit: Unit): number {
    return this.#numbers[unit];
  }

  /** What `use` makes of each of `units`, in order. A page whose text could not be read gives nothing. */
  read<Result>(units: readonly Unit[], use: (page: PlacedPage) => Result): (Result | undefined)[] {
    const results = new Array<Result | undefined>(units.length).fill(undefined);
    const wanted = [...groupBy([...units.keys()], (at) => this.#items[units[at]])].flatMap(([item, places]) => {
      const text = this.#texts.get(item);
      return text ? { ...text, places } : [];
    });
    withEncodedTexts(this.#project.cacheFolder, wanted, ({ pages, places, length }, readInto) => {
      const whole = places.length > pages / 8 ? readInto(0, new Uint8Array(length)) : undefined;
      const bytes: ReadBytes = (start, size) =>
        whole?.subarray(start, start + size) ?? readInto(start, new Uint8Array(size));
      for (const at of places) {
        const number = this.#numbers[units[at]];
        if (number <= pages)
          results[at] = use(Object.assign(withPlaces(readEncodedPage(bytes, pages, number)), { number, pages }));
      }
    });
    return results;
  }

  async score(units: readonly Unit[], weights: PassageWeights): Promise<Float64Array> {
    const items = new Set<number>();
    for (let at = 0, last = -1; at < units.length; at++) {
      if (this.#items[units[at]] !== last) items.add(this.#items[units[at]]);
      last = this.#items[units[at]];
    }
    const jobs: TextsToScore[] = [];
    let bytes = Number.POSITIVE_INFINITY;
    for (const text of [...this.#texts.values()].filter(({ item }) => items.has(item))) {
      if (bytes >= BYTES_PER_JOB) {
        jobs.push({ folder: this.#project.cacheFolder, texts: [], weights });
        bytes = 0;
      }
      jobs[jobs.length - 1].texts.push(text);
      bytes += text.length;
    }
    const byItem = new Map<number, Float32Array>();
    const outputs =
      jobs.length > 1 ? runInOrder(this.#project.runner, scoreJob, jobs, this.#task.signal) : jobs.map(scoreTexts);
    let done = 0;
    for await (const scores of outputs) {
      let start = 0;
      for (const { item, pages } of jobs[done++].texts) {
        byItem.set(item, scores.subarray(start, start + pages));
        start += pages;
      }
    }
    const scores = new Float64Array(units.length);
    let own: Float32Array | undefined;
    for (let at = 0, last = -1; at < units.length; at++) {
      const item = this.#items[units[at]];
      if (item !== last) own = byItem.get(item);
      last = item;
      scores[at] = own?.[this.#numbers[units[at]] - 1] ?? Number.NaN;
    }
    return scores;
  }
}
