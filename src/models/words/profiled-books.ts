import { setImmediate } from "node:timers/promises";
import type { Task } from "../../basics/task.ts";
import { firstByHash } from "../../learners/id-order.ts";
import { type PackedRow, SparseRows } from "../../learners/sparse-rows.ts";
import type { Project } from "../../project/project.ts";
import type { CountedBook } from "../../text/counted-book.ts";
import { type Profile, rowOf } from "../../text/profile.ts";
import { columnCount } from "../../text/profiler.ts";
import { type ProfileMaker, profileMaker, SAMPLE_SIZES, type WordRates } from "../../text/word-rates.ts";
import type { Unit } from "../../units/unit-kinds.ts";
import type { ProfileFile } from "./profile-file.ts";
import { bookOf, countedBook } from "./profiles.ts";

const SCORES_PER_TURN = 8192;

/**
 * A project's books as one set of word rates sees them. Profiles come from the file if it was made by those rates,
 * and are made on the spot for another collection's rates or for a book imported since the file was opened.
 */
export class ProfiledBooks {
  readonly project: Project;
  readonly task: Task;
  readonly rates: WordRates;
  readonly #file: ProfileFile;
  readonly #isFiled: boolean;
  readonly #rows: SparseRows;
  #profileOf: ProfileMaker | undefined;

  constructor(project: Project, file: ProfileFile, rates: WordRates, task: Task, isFiled: boolean) {
    this.project = project;
    this.task = task;
    this.rates = rates;
    this.#file = file;
    this.#isFiled = isFiled;
    this.#rows = new SparseRows(columnCount(this.rates.lexicon));
  }

  idHash(unit: Unit): number {
    return this.#file.has(unit) ? this.#file.idHash(unit) : bookOf(this.project, unit).hash;
  }

  sample(): Unit[] {
    return firstByHash(this.#file.keys(), (unit) => this.idHash(unit), SAMPLE_SIZES.titles, 0);
  }

  /** Like `readProfiles`, for their rows. */
  read(units: readonly Unit[], visit: (row: PackedRow, at: number) => void): void {
    this.readProfiles(units, (profile, at) => visit(rowOf(profile), at));
  }

  /** Visits each unit's profile, in any order, with its place in `units`. A profile lasts only for that call. */
  readProfiles(units: readonly Unit[], visit: (profile: Profile, at: number) => void): void {
    if (this.#isFiled && units.every((unit) => this.#file.has(unit))) {
      this.#file.read(units, visit);
      return;
    }
    const filed: number[] = [];
    units.forEach((unit, at) => {
      if (this.#isFiled && this.#file.has(unit)) filed.push(at);
      else visit(this.profileOf(countedBook(this.project, bookOf(this.project, unit))), at);
    });
    this.#file.read(
      filed.map((at) => units[at]),
      (profile, at) => visit(profile, filed[at]),
    );
  }

  /** The units' rows, in order, but for those that `others` replaces or adds by their place. They last until the next call. */
  asRows(units: readonly Unit[], others: ReadonlyMap<number, Profile> = new Map()): SparseRows {
    this.#rows.reset(Math.max(units.length, ...[...others.keys()].map((at) => at + 1)));
    this.read(units, (row, at) => this.#rows.put(at, row));
    for (const [at, profile] of others) this.#rows.put(at, rowOf(profile));
    return this.#rows;
  }

  /** `amend` gives a book's score from that of its row. */
  async score(
    units: readonly Unit[],
    weights: Float32Array,
    bias: number,
    amend: (score: number, profile: Profile, unit: Unit) => number = (score) => score,
  ): Promise<Float64Array> {
    const scores = new Float64Array(units.length);
    const perTurn = this.#isFiled ? units.length : SCORES_PER_TURN;
    for (let done = 0; done < units.length; done += perTurn) {
      if (done > 0) {
        this.task.onProgress?.({ step: "Weighing words", done, total: units.length });
        await setImmediate();
        this.task.signal?.throwIfAborted();
      }
      this.#rows.matrix(1).set(weights);
      this.readProfiles(units.slice(done, done + perTurn), (profile, at) => {
        scores[done + at] = amend(this.#rows.dot(rowOf(profile)) + bias, profile, units[done + at]);
      });
    }
    return scores;
  }

  profileOf(book: CountedBook): Profile {
    this.#profileOf ??= profileMaker(this.rates);
    return this.#profileOf(book);
  }
}
