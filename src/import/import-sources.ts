import { existsSync } from "node:fs";
import { join, resolve, sep } from "node:path";
import { GleanerError } from "../basics/errors.ts";
import type { Task } from "../basics/task.ts";
import { readFilesJob } from "../content/counts-cache.ts";
import { tableFinder } from "../content/tables/table-access.ts";
import { type ColumnNames, namesAnyColumn } from "../formats/table/catalogue-columns.ts";
import type { Project } from "../project/project.ts";
import { rememberSourceRoots, sourceRoots } from "../project/relocate.ts";
import { diskPathOf, INSIDE, isWebLocation } from "../sources/location.ts";
import { speller } from "../sources/spelling.ts";
import { listFiles, type SourceFile } from "../sources/walk.ts";
import { reopenCopies } from "./copies.ts";
import { type CatalogueRole, storeFile, unchangedFile } from "./files.ts";
import { groupFiles } from "./grouping/group-files.ts";
import { dueFiles, type PlannedFile } from "./plan-import.ts";
import { readIntoProject, totalSize } from "./read-into-project.ts";
import { importCatalogue } from "./records/import-catalogue.ts";
import { filesNamedByCatalogues } from "./records/named-files.ts";
import { extendCatalogue } from "./records/store-records.ts";
import type { RemoteOptions } from "./remote/import-remote.ts";
import { type ImportSummary, lastItemKey, type SkippedFile, tellOfMissing, tellOfSkipped } from "./summary.ts";
import { VacatedItems } from "./vacated-items.ts";

export interface ImportOptions extends RemoteOptions {
  /** Files that describe the sources' items, and make none themselves. */
  catalogues?: readonly string[];
  /** Which columns of a table hold the id, title and so on, where Gleaner does not recognise them. */
  columnNames?: ColumnNames;
  /** Files and folders among the sources that are no part of the collection, such as a label file. */
  except?: readonly string[];
  /** Makes one item of each folder of page files. */
  bookPerFolder?: boolean;
  /** Whether to detect the language of books whose catalogue lacks it. On by default. */
  detectLanguage?: boolean;
  /** Makes an item of every file, even of one that is only a copy of another under a new name. */
  keepCopies?: boolean;
}

export type { ImportSummary, SkippedFile };

/** Adds files, folders and archives to a project. It can be stopped at any moment, and carries on when it is run again. */
export async function importSources(
  project: Project,
  sources: readonly string[],
  options: ImportOptions & { alsoDescribed?: readonly string[] } = {},
  task: Task = {},
): Promise<ImportSummary> {
  if (options.download || [...sources, ...(options.catalogues ?? [])].some(isWebLocation)) {
    return (await import("./remote/import-remote.ts")).importWithRemote(project, sources, options, task);
  }
  const { columnNames: columns } = options;
  const missing = [...sources, ...(options.catalogues ?? [])].find((path) => !existsSync(path));
  if (missing !== undefined)
    throw new GleanerError(`${missing} does not exist. Check its spelling; nothing was imported.`);
  const [roots, catalogueRoots] = [sources, options.catalogues ?? []].map((paths) => locationsOf(project, paths));
  await project.backgroundWorkDone();
  // The workers start up while the folders and catalogues are read.
  const started = project.runner.run(readFilesJob, []).catch(() => {});
  rememberSourceRoots(project, [...roots, ...catalogueRoots]);
  const itemsBefore = lastItemKey(project);

  const describing = listFiles(catalogueRoots);
  const excepted = new Set([
    ...describing.map(({ location }) => location),
    ...locationsOf(project, options.except ?? []),
  ]);
  const files = listFiles(roots, excepted);
  const namesColumns = namesAnyColumn(columns);
  const tableAt = tableFinder(project);
  const isDue = (file: SourceFile, role: CatalogueRole): boolean => {
    const known = unchangedFile(project, file);
    if (known && namesColumns && tableAt?.(file.location)) return true;
    return !known || (known.role !== null && (namesColumns || known.role !== role));
  };
  const archives: SourceFile[] = [];
  const bookPerFolder = options.bookPerFolder ?? false;
  const { signal } = task;
  const folders = new Set(roots.map((root) => join(root, sep)));
  const grouped = await groupFiles(files, folders, bookPerFolder);
  const dueAmong = (): SourceFile[] =>
    project.database.transaction(() => grouped.filter((file) => isDue(file, "source")));
  let changed = dueAmong();
  const dueNow = new Set(changed);
  const vacated = new VacatedItems(
    project,
    roots,
    new Set(grouped.flatMap((file) => (dueNow.has(file) ? [] : file.location))),
  );
  if (reopenCopies(project, vacated.keys)) changed = dueAmong();
  let due = 0;
  let unchanged = grouped.length - changed.length;
  async function* planned(): AsyncGenerator<PlannedFile> {
    const isMemberDue = (file: SourceFile): boolean => {
      if (!file.location.includes(INSIDE) || isDue(file, "source")) return true;
      unchanged++;
      return false;
    };
    const onArchive = (archive: SourceFile): void => void archives.push(archive);
    for await (const file of dueFiles(changed, { bookPerFolder, isDue: isMemberDue, onArchive, signal })) {
      due++;
      yield file;
    }
  }

  const described = [...roots, ...(options.alsoDescribed ?? [])];
  const given = new Set([...files, ...describing].map(({ location }) => location));
  const isGivenToo = (location: string): boolean => given.has(diskPathOf(location));
  const faulty: SourceFile[] = [];
  const importCatalogues = async (
    catalogues: Iterable<SourceFile> | AsyncIterable<SourceFile>,
    role: CatalogueRole,
  ): Promise<void> => {
    for await (const file of catalogues) {
      const fault = await importCatalogue(
        project,
        file,
        {
          columns: role === "catalogue" ? { ...columns, text: undefined } : columns,
          role,
          isGivenToo,
          sources: role === "catalogue" ? described : [],
        },
        task,
      );
      if (fault) faulty.push(fault);
    }
  };
  const isCatalogueDue = (file: SourceFile): boolean => {
    if (isDue(file, "catalogue")) return true;
    extendCatalogue(project, file.location, described);
    return false;
  };
  const dueCatalogues = dueFiles(describing, { bookPerFolder: false, isDue: isCatalogueDue, signal });
  const read = await readIntoProject(
    project,
    { planned: planned(), total: totalSize(changed) },
    { ...options, vacated, describing: importCatalogues(dueCatalogues, "catalogue") },
    task,
  );
  const faultyCatalogues = faulty.length;
  await importCatalogues(read.catalogues, "source");
  const named = await filesNamedByCatalogues(project, new Set([...given, ...excepted]), task);
  if (named.length > 0) {
    const groups = await groupFiles(named, new Set(), false);
    const dueGroups = groups.filter((file) => !unchangedFile(project, file));
    due += dueGroups.length;
    unchanged += groups.length - dueGroups.length;
    const more = await readIntoProject(project, dueGroups, { ...options, columnNames: undefined }, task);
    read.faulty.push(...more.faulty);
    await importCatalogues(more.catalogues, "catalogue");
  }

  await started;

  tellOfMissing(project, vacated.keys, task);
  const skipped = [...faulty, ...read.faulty];
  // An archive that was read without fault need not be opened again.
  const unfinished = new Set(skipped.map(({ location }) => diskPathOf(location)));
  project.database.transaction(() => {
    for (const archive of archives) if (!unfinished.has(archive.location)) storeFile(project, archive);
  });
  return {
    read: due - (skipped.length - faultyCatalogues),
    unchanged,
    newItems: lastItemKey(project) - itemsBefore,
    skipped: tellOfSkipped(skipped, task),
  };
}

/** Absolute paths, spelled as the project already spells them. */
export function locationsOf(project: Project, paths: readonly string[]): string[] {
  return paths.map((path) => resolve(path)).map(speller(sourceRoots(project)));
}
