import { createHash } from "node:crypto";
import type { Task } from "../../basics/task.ts";
import { memo } from "../../cache/memo.ts";
import type { PackedVector } from "../../learners/packed-vector.ts";
import type { Database } from "../../project/database.ts";
import type { Project } from "../../project/project.ts";
import type { Unit } from "../../units/units.ts";
import { readBooks } from "./read-books.ts";
import { repeatTable } from "./repeats.ts";
import { decodeWordsAndPairs } from "./word-pairs.ts";

/** Changes whenever the same collection would give other features. */
export const FEATURES_VERSION = 2;

const SCHEMA = `
CREATE TABLE collection (fingerprint TEXT NOT NULL, repeats BLOB NOT NULL);
CREATE TABLE features (item INTEGER PRIMARY KEY, counts BLOB NOT NULL);`;

/** The paper's word and word-pair counts. A book's are made when first asked for, and kept until the texts change. */
export class PaperFeatures {
  /** Of all items' texts, since any of them can make a lone token a repeated one. */
  readonly fingerprint: string;
  readonly #project: Project;
  readonly #inMemory = new Map<Unit, WeakRef<PackedVector>>();
  readonly #unreadable = new Set<Unit>();
  #making: Promise<unknown> = Promise.resolve();

  private constructor(project: Project, fingerprint: string) {
    this.#project = project;
    this.fingerprint = fingerprint;
  }

  static of(project: Project): PaperFeatures {
    const digests = project.database.gather<string>("id || digest", "(SELECT id, digest FROM items WHERE has_text)");
    const fingerprint = createHash("sha256").update(digests.sort().join()).digest("hex").slice(0, 12);
    const { kept, keep } = memo<PaperFeatures>(project, ["paper features"], fingerprint, "memory");
    return kept ?? keep(new PaperFeatures(project, fingerprint));
  }

  get #cache(): Database {
    return this.#project.cache("paper", FEATURES_VERSION, SCHEMA);
  }

  /** Makes those that are missing. Calls take turns, so that models training side by side read each text once. */
  make(units: readonly Unit[], task: Task): Promise<void> {
    const made = this.#making.then(() => this.#make(units, task));
    this.#making = made.catch(() => {});
    return made;
  }

  /** Undefined for a book whose file cannot be read. */
  stored(unit: Unit): Uint8Array | undefined {
    return this.#cache.value<Uint8Array>("SELECT counts FROM features WHERE item = ?", unit);
  }

  /** Decoded, in one copy for all the threads that train on the book at the same time. */
  counts(unit: Unit): PackedVector | undefined {
    const held = this.#inMemory.get(unit)?.deref();
    const stored = !held && this.stored(unit);
    if (!stored) return held;
    const { entries, levels } = decodeWordsAndPairs(stored);
    const shared = { levels, entries: new Uint32Array(new SharedArrayBuffer(entries.byteLength)) };
    shared.entries.set(entries);
    this.#inMemory.set(unit, new WeakRef(shared));
    return shared;
  }

  async #make(units: readonly Unit[], task: Task): Promise<void> {
    const cache = this.#cache;
    if (cache.value("SELECT fingerprint FROM collection") !== this.fingerprint) await this.#startAfresh(task);
    const stored = new Set(cache.gather<Unit>("item", "(SELECT item FROM features)"));
    const missing = units.filter((unit) => !stored.has(unit) && !this.#unreadable.has(unit));
    if (missing.length === 0) return;
    const repeats = this.#emptyTable();
    new Uint8Array(repeats.buffer).set(cache.value("SELECT repeats FROM collection") as Uint8Array);
    for await (const books of readBooks(this.#project, "count", missing, repeats, task)) {
      cache.transaction(() => {
        for (const { item, result } of books)
          cache.run("INSERT OR REPLACE INTO features (item, counts) VALUES (?, ?)", item, result);
      });
      for (const { item } of books) stored.add(item);
    }
    for (const unit of missing) if (!stored.has(unit)) this.#unreadable.add(unit);
  }

  #emptyTable(): Int32Array {
    return repeatTable(this.#project.database.value("SELECT total(words) FROM items WHERE has_text") as number);
  }

  async #startAfresh(task: Task): Promise<void> {
    const cache = this.#cache;
    const repeats = this.#emptyTable();
    const books = this.#project.database.gather<Unit>("key", "(SELECT key FROM items WHERE has_text)");
    for await (const _ of readBooks(this.#project, "note", books, repeats, task));
    cache.transaction(() => {
      cache.exec("DELETE FROM collection; DELETE FROM features");
      cache.run(
        "INSERT INTO collection (fingerprint, repeats) VALUES (?, ?)",
        this.fingerprint,
        new Uint8Array(repeats.buffer),
      );
    });
  }
}
