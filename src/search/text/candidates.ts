import { closeSync, fstatSync, openSync, readSync } from "node:fs";
import { inSlices } from "../../basics/collections.ts";
import { GleanerError } from "../../basics/errors.ts";
import type { Database } from "../../project/database.ts";
import type { Project } from "../../project/project.ts";
import { BLOCK_BYTES, searchKernel } from "./kernel.ts";
import type { CompiledPattern } from "./patterns.ts";
import { markDue, segmentPath } from "./text-index.ts";

/** A text in which a search may hit, and the stretches of it in which a hit may start. */
export interface Candidate {
  item: number;
  bytes: number;
  stretches: [start: number, end: number][];
}

const TEXTS_AT_A_TIME = 256;

interface StoredSegment {
  key: number;
  file: string;
  firstItem: number;
  bytes: number;
}

/** In the order of their keys, some at a time. A segment is looked at only when its turn has come. */
export function* candidatesOf(
  project: Project,
  index: Database,
  patterns: readonly CompiledPattern[],
): Generator<Candidate[]> {
  const segments = index.all<StoredSegment>(
    "SELECT key, file, first_item AS firstItem, bytes FROM segments ORDER BY first_item",
  );
  let waiting: Candidate[] = [];
  for (const [at, segment] of segments.entries()) {
    const blocks = blocksOf(segmentPath(project, segment.file), segment.bytes, patterns);
    const all = [...waiting, ...textsIn(index, segment, blocks)].sort((one, other) => one.item - other.item);
    if (!blocks) markDue(index, "segment", segment.key);
    const next = segments[at + 1]?.firstItem ?? Number.POSITIVE_INFINITY;
    waiting = all.filter(({ item }) => item >= next);
    yield* inSlices(
      all.filter(({ item }) => item < next),
      TEXTS_AT_A_TIME,
    );
  }
}

/** A bit for each block that has all the rows of some pattern. Nothing if the file is gone or cut short. */
function blocksOf(path: string, bytes: number, patterns: readonly CompiledPattern[]): Uint8Array | undefined {
  const width = Math.ceil(bytes / BLOCK_BYTES / 8);
  let file: number;
  try {
    file = openSync(path, "r");
  } catch {
    return undefined;
  }
  try {
    if (fstatSync(file).size !== width * searchKernel().ROWS.value) return undefined;
    const any = new Uint8Array(width);
    const bits = new Uint8Array(width);
    for (const { rows } of patterns) {
      const all = new Uint8Array(width).fill(255);
      for (let next = 0, left = 255; next < rows.length && left !== 0; next++) {
        readSync(file, bits, 0, width, rows[next] * width);
        left = 0;
        for (let at = 0; at < width; at++) {
          all[at] &= bits[at];
          left |= all[at];
        }
      }
      for (let at = 0; at < width; at++) any[at] |= all[at];
    }
    return any;
  } finally {
    closeSync(file);
  }
}

function textsIn(index: Database, { key }: StoredSegment, blocks: Uint8Array | undefined): Candidate[] {
  if (blocks?.every((bits) => bits === 0)) return [];
  const [items, starts, lengths] = index.gatherColumns(
    ["item", "start", "bytes"],
    "(SELECT item, start, bytes FROM texts WHERE segment = ?)",
    key,
  );
  if (!blocks && items.length === 0) throw new GleanerError("The collection changed during the search. Search again.");
  const candidates: Candidate[] = [];
  for (let text = 0; text < items.length; text++) {
    const offset = starts[text];
    const stretches: Candidate["stretches"] = [];
    for (let block = Math.floor(offset / BLOCK_BYTES); block * BLOCK_BYTES < offset + lengths[text]; block++) {
      if (blocks && !(blocks[block >> 3] & (1 << (block & 7)))) continue;
      const start = Math.max(0, block * BLOCK_BYTES - offset);
      const end = Math.min(lengths[text], (block + 1) * BLOCK_BYTES - offset);
      const last = stretches.at(-1);
      if (last?.[1] === start) last[1] = end;
      else stretches.push([start, end]);
    }
    if (stretches.length > 0) candidates.push({ item: items[text], bytes: lengths[text], stretches });
  }
  return candidates;
}
