import { existsSync } from "node:fs";
import { isAbsolute } from "node:path";
import type { Task } from "../../basics/task.ts";
import { counted, firstFew } from "../../basics/wording.ts";
import type { Project } from "../../project/project.ts";
import { diskPathOf, folderOf, resolveIn } from "../../sources/location.ts";
import { fileAt, type SourceFile } from "../../sources/walk.ts";

/** Where EndNote and Zotero keep attachments, whose paths their exports give without this. */
const ATTACHMENT_FOLDERS = ["", "files/", "storage/", "PDF/"];
const WEB_PAGE = /\.x?html?$/i;

/**
 * The files whose paths are given in the catalogues among `sources`, less those that are sources themselves. A path may
 * climb one folder at most, and of an absolute one only the end counts, so a catalogue cannot point Gleaner at just any file.
 */
export async function filesNamedByCatalogues(
  project: Project,
  sources: ReadonlySet<string>,
  task: Task,
): Promise<SourceFile[]> {
  const { database } = project;
  const found = new Map<string, SourceFile>();
  const catalogues = database.all<{ key: number; location: string }>(
    "SELECT key, location FROM files WHERE role = 'source'",
  );
  for (const { key, location } of catalogues.filter((catalogue) => sources.has(diskPathOf(catalogue.location)))) {
    const lists = database.gather<string[]>(
      "json(record -> 'files')",
      `records WHERE file = ? AND instr(record, '"files":[')`,
      key,
    );
    const elsewhere: string[] = [];
    for (const listed of lists.filter(Boolean)) {
      task.signal?.throwIfAborted();
      // Beside a PDF, a web page is Zotero's snapshot of where it was found.
      const paths = listed.every((path) => WEB_PAGE.test(path))
        ? listed
        : listed.filter((path) => !WEB_PAGE.test(path));
      for (const path of paths) {
        const file = await fileNear(location, path);
        if (file && !sources.has(diskPathOf(file.location))) found.set(file.location, file);
        else if (!file && isAbsolute(path) && !isKnown(project, path) && existsSync(path)) elsewhere.push(path);
      }
    }
    if (elsewhere.length === 0) continue;
    task.onNotice?.(
      `${location} names ${counted(elsewhere.length, "file")} outside its own folder: ${firstFew(elsewhere, 2)}. ` +
        "To give the records their texts, import the folder that holds them too.",
    );
  }
  return [...found.values()];
}

function isKnown({ database }: Project, path: string): boolean {
  return !!database.get("SELECT 1 FROM files WHERE location IN (?, ?)", path, path.replaceAll("/", "\\"));
}

async function fileNear(catalogue: string, path: string): Promise<SourceFile | undefined> {
  const parts = path.split("/").filter((part) => part !== "" && part !== ".");
  const isRelative = !/^(?:\/|[a-z]:)/i.test(path);
  const candidates = isRelative
    ? ATTACHMENT_FOLDERS.map((folder) => folder + parts.join("/"))
    : parts.map((_, at) => parts.slice(at).join("/"));
  for (const candidate of candidates) {
    // Hidden folders hold a user's settings and keys, and are no part of any collection.
    if (/(?:^|\/)\./.test(candidate.replace(/^\.\.\//, ""))) continue;
    const location = resolveIn(folderOf(catalogue), candidate);
    const file = location && (await fileAt(location).catch(() => undefined));
    if (file) return file;
  }
  return undefined;
}
