import { deserialize, serialize } from "node:v8";
import { type ContentIdentity, type KnownItem, knownItems } from "../catalogue/content-identity.ts";
import type { CountedDocument } from "../content/count-document.ts";
import type { PageFingerprint } from "../content/page-fingerprint.ts";
import type { ReadFile } from "../content/read-files.job.ts";
import { Database, TEMPORARY } from "../project/database.ts";
import type { Project } from "../project/project.ts";
import { idOfDocument } from "./find-item.ts";

/** A document that may be an item of the project under another name, or another item under a known one. */
export interface HeldDocument extends ContentIdentity {
  /** Its place among all that are held. */
  number: number;
  location: string;
  part: number;
  /** The id that it asks for. */
  name: string;
  /** The fingerprints of those of its pages that have been looked at, by number. */
  looked?: Map<number, PageFingerprint>;
}

/** Files and rows that cannot be stored until all others are read, as when two have swapped names. They wait on disk. */
export class HeldFiles {
  readonly documents: HeldDocument[] = [];
  /** Each file, less its documents. */
  readonly locations = new Map<string, ReadFile>();
  readonly #settled = new Set<number>();
  #lastUnsettled = Number.POSITIVE_INFINITY;
  #store?: Database;

  add(read: ReadFile): void {
    if (!this.#store) {
      this.#store = new Database(TEMPORARY);
      this.#store.exec("PRAGMA journal_mode = OFF; CREATE TABLE held (number INTEGER PRIMARY KEY, document BLOB)");
    }
    const { location } = read;
    this.locations.set(location, { ...read, documents: [] });
    for (const [at, document] of read.documents.entries()) {
      const { digest, checksum, sketch, part = at } = document;
      const number = this.documents.length;
      const name = idOfDocument(read, document);
      this.#store.run(
        "INSERT INTO held (number, document) VALUES (?, ?)",
        number,
        serialize({ ...document, id: name, part }),
      );
      this.documents.push({ number, location, part, name, digest, checksum, sketch });
    }
  }

  counted({ number }: HeldDocument): CountedDocument {
    return deserialize(
      this.#store?.value<Uint8Array>("SELECT document FROM held WHERE number = ?", number) as Uint8Array,
    );
  }

  /** Notes that a row which has been stored already is this item, so that nothing held can be. */
  settle(item: number): void {
    this.#settled.add(item);
  }

  /** Items that are made from now on are settled too. */
  settleAllAfter(item: number): void {
    this.#lastUnsettled = item;
  }

  isSettled(item: number): boolean {
    return item > this.#lastUnsettled || this.#settled.has(item);
  }

  /** The items that a file held when it was last read, less the settled. */
  unsettledItemsOf(project: Project, location: string): KnownItem[] {
    const ofFile =
      "all_items WHERE file = (SELECT key FROM files WHERE location = ?) AND coalesce(removed, 'item') = 'item'";
    const keys = project.database.gather<number>("key", ofFile, location).filter((key) => !this.isSettled(key));
    return knownItems(project, "all_items.key IN (SELECT value FROM json_each(?)) ORDER BY part", JSON.stringify(keys));
  }

  close(): void {
    this.#store?.close();
  }
}
