import { closeSync, fstatSync, openSync, readSync } from "node:fs";
import { join } from "node:path";
import { inSlices } from "../../basics/collections.ts";
import { GleanerError } from "../../basics/errors.ts";
import { countBelow } from "../../basics/order.ts";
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
  const folder = segmentPath(project, "");
  let waiting: Candidate[] = [];
  for (const [at, segment] of segments.entries()) {
    const blocks = blocksOf(join(folder, segment.file), segment.bytes, patterns);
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

/** In order, the blocks that have all the rows of some pattern. Nothing if the file is gone or cut short. */
function blocksOf(path: string, bytes: number, patterns: readonly CompiledPattern[]): number[] | undefined {
  const width = Math.ceil(bytes / BLOCK_BYTES / 8);
  let file: number;
  try {
    file = openSync(path, "r");
  } catch {
    return undefined;
  }
  try {
    if (fstatSync(file).size !== width * searchKernel().ROWS.value) return undefined;
    const any = new Int32Array(Math.ceil(width / 4));
    const bits = new Int32Array(any.length);
    for (const { rows } of patterns) {
      const all = new Int32Array(any.length).fill(-1);
      // Only the parts of a row in which some block is left need a look.
      let left = [...all.keys()];
      for (let next = 0; next < rows.length && left.length > 0; next++) {
        readSync(file, bits, 0, width, rows[next] * width);
        left = left.filter((at) => {
          all[at] &= bits[at];
          return all[at] !== 0;
        });
      }
      for (const at of left) any[at] |= all[at];
    }
    const blocks: number[] = [];
    for (let at = 0; at < any.length; at++) {
      for (let set = any[at]; set !== 0; set &= set - 1) blocks.push(32 * at + 31 - Math.clz32(set & -set));
    }
    return blocks;
  } finally {
    closeSync(file);
  }
}

function textsIn(index: Database, { key, bytes }: StoredSegment, found: number[] | undefined): Candidate[] {
  if (found?.length === 0) return [];
  const blocks = found ?? Array.from({ length: Math.ceil(bytes / BLOCK_BYTES) }, (_, block) => block);
  const [items, starts, lengths] = index.gatherColumns(
    ["item", "start", "bytes"],
    "(SELECT item, start, bytes FROM texts WHERE segment = ?)",
    key,
  );
  if (!found && items.length === 0) throw new GleanerError("The collection changed during the search. Search again.");
  const candidates: Candidate[] = [];
  for (let text = 0; text < items.length; text++) {
    const offset = starts[text];
    const stretches: Candidate["stretches"] = [];
    let at = countBelow(blocks, Math.floor(offset / BLOCK_BYTES));
    for (; at < blocks.length && blocks[at] * BLOCK_BYTES < offset + lengths[text]; at++) {
      const start = Math.max(0, blocks[at] * BLOCK_BYTES - offset);
      const end = Math.min(lengths[text], (blocks[at] + 1) * BLOCK_BYTES - offset);
      const last = stretches.at(-1);
      if (last?.[1] === start) last[1] = end;
      else stretches.push([start, end]);
    }
    if (stretches.length > 0) candidates.push({ item: items[text], bytes: lengths[text], stretches });
  }
  return candidates;
}
