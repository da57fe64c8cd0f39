import { GleanerError } from "../../basics/errors.ts";
import type { Task } from "../../basics/task.ts";
import { Faults } from "../../content/faults.ts";
import type { Document } from "../../formats/format.ts";
import { plainText } from "../../formats/plain-text.ts";
import { formatOf } from "../../formats/read-documents.ts";
import type { ColumnNames } from "../../formats/table/catalogue-columns.ts";
import { table } from "../../formats/table/table.ts";
import type { Project } from "../../project/project.ts";
import { fileProblem, openFile } from "../../sources/open-file.ts";
import type { SourceFile } from "../../sources/walk.ts";
import { storeFile } from "../files.ts";
import type { CatalogueUse } from "./store-records.ts";
import { storeRecords } from "./store-records.ts";

/** Stores a catalogue's records. Returns the file with its problem if it could not be read to its end. */
export async function importCatalogue(
  project: Project,
  file: SourceFile,
  { columns, ...use }: CatalogueUse & { columns?: ColumnNames },
  task: Task,
): Promise<SourceFile | undefined> {
  let problem = file.problem;
  let partly = false;
  const faults = new Faults();
  async function* records(): AsyncGenerator<Document> {
    try {
      const input = { ...openFile(file.location), textOnly: true, onFault: faults.add, columns };
      const format = formatOf(await input.head(), input.name);
      // Spreadsheets also save tables as .txt.
      const documents =
        format === table || format === plainText
          ? (await import("../../formats/table/catalogue.ts")).readCatalogueTable(input)
          : (await format.load())(input);
      for await (const document of documents) {
        partly = true;
        yield document;
      }
    } catch (error) {
      problem = fileProblem(error);
      throw new GleanerError(problem);
    }
  }
  if (!problem) {
    await storeRecords(project, file, records(), use, task).catch((error) => {
      if (!problem) throw error;
    });
  }
  problem ??= faults.summary();
  if (!problem) return undefined;
  storeFile(project, { ...file, problem });
  return { ...file, problem, partly };
}
