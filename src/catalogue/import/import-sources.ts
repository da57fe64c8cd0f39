import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { GleanerError } from "../../errors.ts";
import type { ColumnNames } from "../../formats/table/catalogue-columns.ts";
import type { Project } from "../../project/project.ts";
import { rememberSourceRoots } from "../../project/relocate.ts";
import { listFiles, type SourceFile } from "../../sources/walk.ts";
import type { Task } from "../../task.ts";
import { type CatalogueRole, unchangedFile } from "./files.ts";
import { importCatalogue } from "./import-catalogue.ts";
import { readFilesJob, readIntoProject } from "./read-into-project.ts";

export interface ImportOptions {
  /** Files that describe the sources' items, and make none themselves. */
  catalogues?: readonly string[];
  /** Which columns of a table hold the id, title and so on, where Gleaner does not recognise them. */
  columnNames?: ColumnNames;
  /** Files among the sources that are no part of the collection, such as a label file. */
  except?: readonly string[];
  /** Whether to detect the language of books whose catalogue lacks it. On by default. */
  detectLanguage?: boolean;
}

export interface SkippedFile {
  location: string;
  problem: string;
}

export interface ImportSummary {
  read: number;
  unchanged: number;
  newItems: number;
  skipped: SkippedFile[];
}

/** Adds files and folders to a project. It can be stopped at any moment, and carries on when it is run again. */
export async function importSources(
  project: Project,
  sources: readonly string[],
  options: ImportOptions = {},
  task: Task = {},
): Promise<ImportSummary> {
  const { columnNames: columns, detectLanguage = true } = options;
  const [roots, catalogueRoots] = [sources, options.catalogues ?? []].map((paths) => paths.map(existingPath));
  // The workers start up while the folders and catalogues are read.
  project.runner.run(readFilesJob, []).catch(() => {});
  rememberSourceRoots(project, [...roots, ...catalogueRoots]);
  const countItems = (): number => project.database.value<number>("SELECT max(key) FROM items") ?? 0;
  const itemsBefore = countItems();

  const describing = listFiles(catalogueRoots);
  const excepted = new Set([
    ...describing.map(({ location }) => location),
    ...(options.except ?? []).map((path) => resolve(path)),
  ]);
  const files = listFiles(roots).filter(({ location }) => roots.includes(location) || !excepted.has(location));
  const namesColumns = Object.values(columns ?? {}).some(Boolean);
  const isDue = (file: SourceFile, role: CatalogueRole): boolean => {
    const known = unchangedFile(project, file);
    return !known || (known.role !== null && (namesColumns || known.role !== role));
  };
  const changed = files.filter((file) => isDue(file, "source"));

  const faulty: SourceFile[] = [];
  const importCatalogues = async (catalogues: SourceFile[], role: CatalogueRole): Promise<void> => {
    for (const file of catalogues) {
      const fault = await importCatalogue(project, file, { columns, role }, task);
      if (fault) faulty.push(fault);
    }
  };
  await importCatalogues(
    describing.filter((file) => isDue(file, "catalogue")),
    "catalogue",
  );
  const read = await readIntoProject(project, changed, detectLanguage, task);
  await importCatalogues(read.catalogues, "source");

  const skipped = [...faulty, ...read.faulty].map(({ location, problem = "" }) => ({ location, problem }));
  for (const { location, problem } of skipped) task.onNotice?.(`Skipped ${location}: ${problem.replace(/\.$/, "")}.`);
  const skippedLocations = new Set(skipped.map(({ location }) => location));
  return {
    read: changed.filter(({ location }) => !skippedLocations.has(location)).length,
    unchanged: files.length - changed.length,
    newItems: countItems() - itemsBefore,
    skipped,
  };
}

function existingPath(path: string): string {
  if (!existsSync(path)) throw new GleanerError(`${path} does not exist. Check its spelling; nothing was imported.`);
  return resolve(path);
}
