import type { KnownItem } from "../catalogue/content-identity.ts";
import { knownItems, MOST_NAMESAKES } from "../catalogue/content-identity.ts";
import type { Project } from "../project/project.ts";
import { isUnder } from "../project/relocate.ts";
import { diskPathOf } from "../sources/location.ts";
import { sketchKeys, textLikeness } from "../text/text-sketch.ts";

/** Two texts that share neither name nor file are taken for one only if they have this much in common. */
const LEAST_LIKENESS = 0.6;

/** The items whose files an import no longer finds as they were. A file that is new may be one of them, renamed. */
export class VacatedItems {
  readonly #keys: Set<number>;
  readonly #project: Project;
  #scans?: KnownItem[];
  #bySketch?: Map<number, KnownItem[]>;

  /** `unchanged` has the paths on disk, at or under `roots`, that need no reading. */
  constructor(project: Project, roots: readonly string[] = [], unchanged: ReadonlySet<string> = new Set()) {
    const { database } = project;
    this.#project = project;
    const files = roots
      .flatMap((root) =>
        database.gather<[number, string]>(
          "json_array(key, location)",
          `files WHERE location >= ?1 AND location < ?1 || char(1114111) AND ${isUnder("location")}`,
          root,
        ),
      )
      .flatMap(([key, location]) => (unchanged.has(diskPathOf(location)) ? [] : key));
    this.#keys = new Set(
      database.gather<number>("key", "items WHERE file IN (SELECT value FROM json_each(?))", JSON.stringify(files)),
    );
  }

  get keys(): number[] {
    return [...this.#keys];
  }

  get count(): number {
    return this.#keys.size;
  }

  has(item: number): boolean {
    return this.#keys.has(item);
  }

  /** It has been found again. */
  settle(item: number): void {
    this.#keys.delete(item);
  }

  /** Those whose text is a close version of this one. For scans without a text, all whose labelled pages can be compared. */
  like(sketch: string | null): KnownItem[] {
    if (this.count === 0) return [];
    const labelled =
      "sketch IS NULL AND all_items.key IN (SELECT item FROM page_fingerprints INTERSECT SELECT value FROM json_each(?))";
    this.#scans ??= knownItems(this.#project, labelled, JSON.stringify(this.keys));
    if (!sketch) return this.#scans.filter(({ key }) => this.has(key));
    this.#bySketch ??= this.#index();
    const found = new Set(sketchKeys(sketch).flatMap((key) => this.#bySketch?.get(key) ?? []));
    return [...found].filter(
      (item) => this.has(item.key) && textLikeness(sketch, item.sketch as string) >= LEAST_LIKENESS,
    );
  }

  #index(): Map<number, KnownItem[]> {
    const index = new Map<number, KnownItem[]>();
    const where = "sketch IS NOT NULL AND all_items.key IN (SELECT value FROM json_each(?))";
    for (const item of knownItems(this.#project, where, JSON.stringify(this.keys))) {
      for (const key of sketchKeys(item.sketch as string)) {
        const items = index.get(key) ?? [];
        // A key that many texts have comes from a formula, and tells nothing.
        if (items.length < MOST_NAMESAKES) items.push(item);
        index.set(key, items);
      }
    }
    return index;
  }
}
