import type { Task } from "../../basics/task.ts";
import { Faults } from "../../content/faults.ts";
import type { Document } from "../../formats/format.ts";
import type { Project } from "../../project/project.ts";
import { HOST_DOWN } from "../../sources/remote/pace.ts";
import type { Web } from "../../sources/remote/web.ts";
import type { SourceFile } from "../../sources/walk.ts";
import { type CatalogueRole, storeFile, unchangedFile } from "../files.ts";
import type { ImportOptions } from "../import-sources.ts";
import { readIntoProject } from "../read-into-project.ts";
import type { CatalogueUse } from "../records/store-records.ts";
import { storeRecords } from "../records/store-records.ts";
import { type ImportSummary, lastItemKey, tellOfSkipped } from "../summary.ts";
import { entriesAt } from "./collection-list.ts";
import { remoteFile } from "./remote-files.ts";

type Importing = ImportOptions & { web: Web; role: CatalogueRole; sources?: readonly string[] };

/** After that, a stopped import no longer trusts the part of the list that it has. */
const RESUMABLE_MS = 7 * 24 * 3_600_000;

/** The list was not read to its end, so records that it did not reach must not be taken for withdrawn. */
class Incomplete extends Error {}

/** Lists the collection at an address, storing its mere records, then reads each of its items that is not in yet. */
export async function importAddress(
  project: Project,
  address: string,
  options: Importing,
  task: Task,
): Promise<ImportSummary> {
  const { web, role, refresh, columnNames: columns } = options;
  const itemsBefore = lastItemKey(project);
  const faults = new Faults();
  const members = new Map<string, SourceFile>();
  const mark = `listing ${address}`;
  const onRestart = (time: number): void => project.saveSetting(mark, String(time));
  const began = Number(project.setting(mark) ?? 0);
  const since = !refresh && Date.now() - began < RESUMABLE_MS && began <= Date.now() ? began : Date.now();
  onRestart(since);
  let isWorthResuming = false;
  const onFault = (cause: string, isPassing: boolean): void => {
    faults.add(cause);
    isWorthResuming ||= isPassing;
  };

  async function* records(): AsyncGenerator<Document> {
    for await (const entry of entriesAt(
      address,
      { web, columns, describesOnly: role === "catalogue", since, onRestart, onFault },
      task,
    )) {
      if (role === "catalogue" || !entry.address) yield { record: entry.record };
      else members.set(entry.address, remoteFile(entry.address, entry.stamp));
    }
  }
  const hadRecords = await storeAny(
    project,
    address,
    records(),
    { role, sources: options.sources, isWhole: () => !faults.summary() },
    task,
  );
  const problem = faults.summary();
  if (problem) storeFile(project, { ...remoteFile(address), problem });
  else if (!members.has(address)) project.database.run("UPDATE files SET problem = NULL WHERE location = ?", address);

  // Items that failed before come last, so that they cannot keep the others from being tried.
  const failed = new Set(
    project.database.gather<string>("location", "files WHERE problem IS NOT NULL AND NOT instr(problem, ?)", HOST_DOWN),
  );
  const due = [...members.values()]
    .filter((file) => refresh || !unchangedFile(project, file))
    .sort((one, other) => Number(failed.has(one.location)) - Number(failed.has(other.location)));
  const { faulty } = await readIntoProject(
    project,
    due.map((file) => ({ ...file, web: { ...web.access, since } })),
    options,
    task,
  );
  if (!isWorthResuming) project.database.run("DELETE FROM settings WHERE name = ?", mark);

  const listing = problem ? [{ ...remoteFile(address), problem, partly: hadRecords || members.size > 0 }] : [];
  const skipped = tellOfSkipped([...listing, ...faulty], task);
  if (!problem && !hadRecords && members.size === 0) task.onNotice?.(`${address} lists nothing.`);
  const read = due.length - faulty.length + Number(hadRecords);
  return { read, unchanged: members.size - due.length, newItems: lastItemKey(project) - itemsBefore, skipped };
}

/** The address becomes a catalogue of the project only if it has a record to store. */
async function storeAny(
  project: Project,
  address: string,
  records: AsyncGenerator<Document>,
  { isWhole, ...use }: CatalogueUse & { isWhole(): boolean },
  task: Task,
): Promise<boolean> {
  const first = await records.next();
  if (first.done) return false;
  async function* whole(): AsyncGenerator<Document> {
    yield first.value;
    yield* records;
    if (!isWhole()) throw new Incomplete();
  }
  // The list's own progress says more than a count of records.
  await storeRecords(project, remoteFile(address), whole(), use, { ...task, onProgress: undefined }).catch((error) => {
    if (!(error instanceof Incomplete)) throw error;
  });
  return true;
}
