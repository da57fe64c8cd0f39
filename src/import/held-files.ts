import { deserialize, serialize } from "node:v8";
import type { ContentIdentity } from "../catalogue/content-identity.ts";
import type { PageFingerprint } from "../content/page-fingerprint.ts";
import type { ReadFile } from "../content/read-files.job.ts";
import { Database, TEMPORARY } from "../project/database.ts";
import { idOfDocument } from "./find-item.ts";

/** A document that may be an item of the project under another name, or another item under a known one. */
export interface HeldDocument extends ContentIdentity {
  location: string;
  part: number;
  /** The id that it asks for. */
  name: string;
  /** The fingerprints of those of its pages that have been looked at, by number. */
  looked?: Map<number, PageFingerprint>;
}

/** Files that cannot be stored until all others are read, as when two have swapped names. They wait on disk. */
export class HeldFiles {
  readonly documents: HeldDocument[] = [];
  readonly locations = new Set<string>();
  #store?: Database;
  #last?: ReadFile;

  add(read: ReadFile): void {
    if (!this.#store) {
      this.#store = new Database(TEMPORARY);
      this.#store.exec("PRAGMA journal_mode = OFF; CREATE TABLE held (location TEXT UNIQUE, file BLOB)");
    }
    this.#store.run("INSERT INTO held (location, file) VALUES (?, ?)", read.location, serialize(read));
    this.locations.add(read.location);
    for (const [part, document] of read.documents.entries()) {
      const { digest, checksum, sketch } = document;
      this.documents.push({
        location: read.location,
        part,
        name: idOfDocument(read, document),
        digest,
        checksum,
        sketch,
      });
    }
  }

  file(location: string): ReadFile {
    if (this.#last?.location === location) return this.#last;
    const bytes = this.#store?.value<Uint8Array>("SELECT file FROM held WHERE location = ?", location);
    this.#last = deserialize(bytes as Uint8Array) as ReadFile;
    return this.#last;
  }

  close(): void {
    this.#store?.close();
  }
}
