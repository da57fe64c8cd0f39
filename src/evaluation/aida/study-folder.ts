import type { Task } from "../../basics/task.ts";
import { idOfFile } from "../../catalogue/names.ts";
import { type ImportOptions, importSources, type SkippedFile } from "../../import/import-sources.ts";
import { importLabels } from "../../labels/files/import-labels.ts";
import { addGenre } from "../../labels/genres.ts";
import { type WorkOptions, withWorkProject } from "../../project/open.ts";
import { type AidaStudies, aidaStudies, type StudyOptions } from "./studies.ts";

export interface FolderStudyOptions extends StudyOptions, ImportOptions, Omit<WorkOptions, "work"> {
  /** A table with `id` and `label`. Unless a catalogue is given, its `page` column says which snippets belong together. */
  examples: string;
}

/** The three studies with no project. */
export function aidaStudiesOn(
  sources: readonly string[],
  options: FolderStudyOptions,
  task: Task = {},
): Promise<AidaStudies & { skipped: SkippedFile[] }> {
  const { examples, catalogues = [examples] } = options;
  return withWorkProject(options, async (project) => {
    const { skipped } = await importSources(
      project,
      sources,
      { ...options, keepCopies: true, catalogues, except: [examples] },
      task,
    );
    const skippedIds = new Set(skipped.map(({ location }) => idOfFile(location)));
    const { name } = addGenre(project, "poem", { byImage: true });
    await importLabels(project, name, examples, { isAnyGenre: true, mayLack: (id) => skippedIds.has(id) }, task);
    return { ...(await aidaStudies(project, name, options, task)), skipped };
  });
}
