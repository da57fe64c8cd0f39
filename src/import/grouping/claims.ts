import type { SourceFile } from "../../sources/walk.ts";

/** The entry that each claimed file is read through. A batch's list or a reel's test target has none. */
export type Claims = Map<string, SourceFile | undefined>;

/** A group counts as changed when any of its files is added, removed or changed. */
export function including(group: SourceFile, file: SourceFile): SourceFile {
  group.size += file.size + 1;
  group.modified = Math.max(group.modified, file.modified);
  group.changed = Math.max(group.changed ?? 0, file.changed ?? 0);
  return group;
}
