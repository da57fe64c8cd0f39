// Profiles lie end to end in one file, and are read through a small buffer whenever they are scored: the system's
// file cache is as quick as memory, and a large collection's profiles never count against the process.

import { closeSync, fstatSync, fsyncSync, openSync, readSync, writeFileSync } from "node:fs";
import { crc32 } from "node:zlib";
import { GleanerError } from "../../basics/errors.ts";
import { lowestFirst } from "../../basics/order.ts";
import type { Profile } from "../../text/profile.ts";

/** What the index holds for each item's key. */
const FIELDS = ["start", "size", "hash", "revision", "checksum"] as const;
const [START, SIZE, HASH, REVISION, CHECKSUM] = FIELDS.keys();
const READ_BYTES = 1 << 18;
/** Reading past this much that is not needed is quicker than asking again. */
const GAP_BYTES = 1 << 13;

export interface ProfiledItem {
  key: number;
  hash: number;
  revision: number;
}

/** Gives each unit's profile to `visit`, in any order, with its place in `units`. The profile lasts only for that call. */
export type ProfileReader = (units: readonly number[], visit: (profile: Profile, at: number) => void) => void;

// A learner has no end of its own, and its file must stay readable even if another process replaces it.
const openFiles = new FinalizationRegistry<number>((descriptor) => closeSync(descriptor));

export class ProfileFile {
  readonly #descriptor: number;
  readonly #buffer = new Uint8Array(READ_BYTES);
  #index: Float64Array;
  #keysInFileOrder: number[] | undefined;

  constructor(path: string, index: Uint8Array = new Uint8Array()) {
    this.#descriptor = openSync(path, "a+");
    this.#index = new Float64Array(new Uint8Array(index).buffer);
    openFiles.register(this, this.#descriptor);
  }

  get index(): Uint8Array {
    return new Uint8Array(this.#index.buffer);
  }

  get bytes(): number {
    return fstatSync(this.#descriptor).size;
  }

  /** The keys that have a profile. */
  keys(): number[] {
    return Array.from({ length: this.#index.length / FIELDS.length }, (_, key) => key).filter((key) => this.has(key));
  }

  has(key: number): boolean {
    return this.#field(key, SIZE) > 0;
  }

  idHash(key: number): number {
    return this.#field(key, HASH);
  }

  revisionOf(key: number): number | undefined {
    return this.has(key) ? this.#field(key, REVISION) : undefined;
  }

  /** Only one process may append at a time. */
  append(items: readonly ProfiledItem[], profiles: readonly Profile[]): void {
    this.#keysInFileOrder = undefined;
    let start = this.bytes;
    items.forEach(({ key, hash, revision }, at) => {
      this.#makeRoom(key);
      this.#index.set([start, profiles[at].length, hash, revision, crc32(profiles[at])], key * FIELDS.length);
      start += profiles[at].length;
    });
    writeFileSync(this.#descriptor, Buffer.concat(profiles));
  }

  forget(key: number): void {
    this.#index.fill(0, key * FIELDS.length, (key + 1) * FIELDS.length);
  }

  /** Whether every profile is still as it was written. */
  isSound(): boolean {
    const keys = this.keys();
    let isSound = true;
    this.read(keys, (profile, at) => {
      isSound &&= crc32(profile) === this.#field(keys[at], CHECKSUM);
    });
    return isSound;
  }

  sync(): void {
    fsyncSync(this.#descriptor);
  }

  readonly read: ProfileReader = (units, visit) => {
    const starts = new Float64Array(units.length).map((_, at) => this.#field(units[at], START));
    const order = this.#inFileOrder(units) ?? lowestFirst(starts);
    const endOf = (at: number): number => starts[at] + this.#field(units[at], SIZE);
    const buffer = this.#buffer;
    for (let next = 0; next < order.length; ) {
      const from = starts[order[next]];
      let last = next;
      const isNear = (at: number): boolean =>
        starts[at] <= endOf(order[last]) + GAP_BYTES && endOf(at) <= from + READ_BYTES;
      while (last + 1 < order.length && isNear(order[last + 1])) last++;
      const size = endOf(order[last]) - from;
      if (readSync(this.#descriptor, buffer, 0, size, from) < size) {
        throw new GleanerError("The project's cache was cut short while in use. Run the command again.");
      }
      for (; next <= last; next++)
        visit(buffer.subarray(starts[order[next]] - from, endOf(order[next]) - from), order[next]);
    }
  };

  /** The places of most of a collection's units in the order of their profiles, which is sorted only once. */
  #inFileOrder(units: readonly number[]): number[] | undefined {
    const places = new Int32Array(this.#index.length / FIELDS.length);
    if (units.length < places.length / 2) return undefined;
    this.#keysInFileOrder ??= lowestFirst(new Float64Array(places.length).map((_, key) => this.#field(key, START)));
    for (let at = 0; at < units.length; at++) places[units[at]] = at + 1;
    const order: number[] = [];
    for (const key of this.#keysInFileOrder) if (places[key] > 0) order.push(places[key] - 1);
    // A unit that is asked for twice has lost a place.
    return order.length === units.length ? order : undefined;
  }

  #field(key: number, field: number): number {
    return this.#index[key * FIELDS.length + field];
  }

  #makeRoom(key: number): void {
    if (key * FIELDS.length < this.#index.length) return;
    const larger = new Float64Array(Math.ceil(1.25 * (key + 1)) * FIELDS.length);
    larger.set(this.#index);
    this.#index = larger;
  }
}
