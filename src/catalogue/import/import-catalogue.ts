import { GleanerError } from "../../errors.ts";
import type { Document } from "../../formats/format.ts";
import { plainText } from "../../formats/plain-text.ts";
import type { ColumnNames } from "../../formats/table/catalogue-columns.ts";
import { table } from "../../formats/table/table.ts";
import type { Project } from "../../project/project.ts";
import { fileProblem, openFile } from "../../sources/open-file.ts";
import type { SourceFile } from "../../sources/walk.ts";
import type { Task } from "../../task.ts";
import { formatOf } from "../documents.ts";
import { type CatalogueRole, storeFile } from "./files.ts";
import { storeRecords } from "./store-records.ts";

/** Stores a catalogue's records. Returns the file with its problem if it could not be read to its end. */
export async function importCatalogue(
  project: Project,
  file: SourceFile,
  { columns, role }: { columns?: ColumnNames; role: CatalogueRole },
  task: Task,
): Promise<SourceFile | undefined> {
  let problem = file.problem;
  async function* records(): AsyncGenerator<Document> {
    try {
      const input = openFile(file.location);
      const format = await formatOf(input);
      // Spreadsheets also save tables as .txt.
      if (format !== table && format !== plainText) yield* (await format.load())(input);
      else yield* (await import("../../formats/table/catalogue.ts")).readCatalogueTable(input, columns);
    } catch (error) {
      problem = fileProblem(error);
      throw new GleanerError(problem);
    }
  }
  if (!problem) {
    await storeRecords(project, file, records(), role, task).catch((error) => {
      if (!problem) throw error;
    });
  }
  if (!problem) return undefined;
  storeFile(project, { ...file, problem });
  return { ...file, problem };
}
