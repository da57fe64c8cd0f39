import { checkExpansion } from "../sources/archives/faults.ts";
import { hasArchiveName, INSIDE, isFolder, nameOf, withoutCompression } from "../sources/location.ts";
import { fileProblem, peek } from "../sources/open-file.ts";
import { listArchive, type SourceFile } from "../sources/walk.ts";
import { groupFiles } from "./grouping/group-files.ts";

export interface PlannedFile extends SourceFile {
  /** How many bytes on disk it stands for, by which progress is measured. */
  weight?: number;
}

export interface Planning {
  bookPerFolder: boolean;
  /** Whether a file or archive has to be read. */
  isDue(file: SourceFile): boolean;
  /** Receives each archive on disk once all its files have been given out. */
  onArchive?(file: SourceFile): void;
  signal?: AbortSignal;
}

/** The due entries among grouped files, with each archive opened only when its turn comes. */
export async function* dueFiles(files: readonly SourceFile[], planning: Planning): AsyncGenerator<PlannedFile> {
  for (const file of files) {
    if (!planning.isDue(file)) continue;
    if (!(await isArchive(file))) yield file;
    else {
      yield* membersOf(file, file.size, { unpacked: 0, packed: file.size }, planning);
      planning.onArchive?.(file);
    }
  }
}

async function* membersOf(
  archive: SourceFile,
  weight: number,
  sizes: { unpacked: number; packed: number },
  planning: Planning,
): AsyncGenerator<PlannedFile> {
  let members: SourceFile[];
  let problem: string | undefined;
  try {
    checkExpansion(sizes.unpacked, sizes.packed);
    const { files, fault } = await listArchive(archive.location, planning.signal);
    // Counted against the file on disk, or each level of nesting would multiply the limit.
    for (const { size } of files) sizes.unpacked += size;
    checkExpansion(sizes.unpacked, sizes.packed);
    members = await groupFiles(files, new Set([archive.location + INSIDE]), planning.bookPerFolder);
    problem = fault ?? (files.length === 0 ? "it holds no files" : undefined);
  } catch (error) {
    planning.signal?.throwIfAborted();
    [members, problem] = [[], fileProblem(error)];
  }
  const total = members.reduce((sum, { size }) => sum + size, 1);
  for (const member of members) {
    const share = (weight * member.size) / total;
    if (await isArchive(member)) yield* membersOf(member, share, sizes, planning);
    else if (planning.isDue(member)) yield { ...member, weight: share };
  }
  if (problem) yield { ...archive, problem, partly: members.length > 0, weight: 0 };
}

async function isArchive({ location, problem }: SourceFile): Promise<boolean> {
  if (problem || isFolder(location)) return false;
  const name = withoutCompression(nameOf(location));
  // Spreadsheets, e-books and word processors' files are zips too, so a name that says anything is believed.
  if (/\.[a-z]\w{1,4}$/i.test(name)) return hasArchiveName(name);
  const head = (await peek(location)).toString("latin1", 0, 2000);
  return head.startsWith("ustar", 257) || (head.startsWith("PK\x03\x04") && !/mimetype|Content_Types/.test(head));
}
