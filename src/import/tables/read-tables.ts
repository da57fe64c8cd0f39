import { readRowsJob } from "../../content/counts-cache.ts";
import { openTable } from "../../content/tables/open-table.ts";
import type { ReadRows, RowsToRead } from "../../content/tables/read-rows.job.ts";
import { runInOrder } from "../../jobs/job.ts";
import { fileProblem } from "../../sources/open-file.ts";
import type { SourceFile } from "../../sources/walk.ts";
import type { PlannedFile } from "../plan-import.ts";
import { inOneCommit, type Storing } from "../store-documents.ts";
import { lastItemKey } from "../summary.ts";
import { TableImport } from "./table-import.ts";

export type TableToRead = RowsToRead["file"] & PlannedFile;

interface Slice extends RowsToRead {
  /** The bytes on disk that it stands for. */
  weight: number;
  isLast: boolean;
  problem?: string;
}

const SLICE = { bytes: 4_000_000, rows: 1000 };
const COMMIT_INTERVAL_MS = 500;

/** Reads tables of texts on every core, some rows at a time, and stores their items. Returns the faulty ones. */
export async function importTextTables(
  storing: Storing,
  tables: readonly TableToRead[],
  onRead: (bytes: number) => void,
): Promise<SourceFile[]> {
  const { project, task, held } = storing;
  held.settleAllAfter(lastItemKey(project));
  const faulty: SourceFile[] = [];
  const underWay: Slice[] = [];
  const waiting: [Slice, ReadRows][] = [];
  let table: TableImport | undefined;
  let committed = performance.now();
  const commit = (): void =>
    inOneCommit(project, (revision) => {
      for (const [slice, read] of waiting.splice(0)) {
        table ??= new TableImport(storing, slice.file);
        table.store(read, revision);
        if (!slice.isLast) continue;
        const file = table.finish(slice.problem);
        if (file.problem) faulty.push(file);
        table = undefined;
      }
    });
  async function* jobs(): AsyncGenerator<RowsToRead> {
    for (const file of tables) {
      for await (const slice of slicesOf(file, task.signal)) {
        underWay.push(slice);
        yield slice;
      }
    }
  }
  try {
    for await (const read of runInOrder(project.runner, readRowsJob, jobs(), task.signal)) {
      const slice = underWay.shift() as Slice;
      waiting.push([slice, read]);
      onRead(slice.weight);
      if (performance.now() - committed < COMMIT_INTERVAL_MS) continue;
      commit();
      committed = performance.now();
    }
  } finally {
    if (waiting.length > 0) commit();
  }
  return faulty;
}

async function* slicesOf(file: TableToRead, signal?: AbortSignal): AsyncGenerator<Slice> {
  const whole = file.weight ?? file.size;
  try {
    const { rows, startOf, problem } = await openTable(file.location, file.table, signal);
    let first = 0;
    do {
      let end = first;
      while (end < rows && end - first < SLICE.rows && startOf(end) - startOf(first) < SLICE.bytes) end++;
      const weight = (whole * (startOf(end) - startOf(first))) / (startOf(rows) || 1);
      yield { file, first, end, weight, isLast: end === rows, problem };
      first = end;
    } while (first < rows);
  } catch (error) {
    signal?.throwIfAborted();
    yield { file, first: 0, end: 0, weight: whole, isLast: true, problem: fileProblem(error) };
  }
}
