import { join } from "node:path";
import { writeBooks } from "../../demo/books.ts";
import { importLabels } from "../../src/labels/files/import-labels.ts";
import { addGenre } from "../../src/labels/genres.ts";
import type { Database } from "../../src/project/database.ts";
import { MIGRATIONS, migrate } from "../../src/project/migrate.ts";
import { closing, initProject } from "../../src/project/open.ts";
import type { Project } from "../../src/project/project.ts";
import { importCollection } from "../../src/tasks/import-collection.ts";

export const BOOKS = 60;

export function bookId(at: number): string {
  return `book-${String(at + 1).padStart(3, "0")}`;
}

/** Only the first books are imported, so that the first interrupted import is one of new items. */
export async function makeStudy(folder: string): Promise<void> {
  writeBooks(folder, { count: BOOKS });
  await closing(initProject(join(folder, "project"), { threads: 1 }), async (project) => {
    await importCollection(
      project,
      Array.from({ length: 15 }, (_, at) => join(folder, "books", `${bookId(at)}.txt`)),
    );
    for (const genre of ["travel", "notes"]) addGenre(project, genre);
    await importLabels(project, "travel", join(folder, "examples.csv"));
  });
}

/**
 * Runs a made-up next migration, of the riskiest kind: it empties the table of labels and fills it again. The tables end
 * as they were, so `forgetMigration` makes the project this release's again.
 */
export function migrateOnward(project: Project): void {
  const rebuild = `
    DROP TRIGGER labels_never_go;
    CREATE TABLE moved AS SELECT * FROM all_labels;
    DELETE FROM all_labels;
    INSERT INTO all_labels SELECT * FROM moved;
    DROP TABLE moved;
    CREATE TRIGGER labels_never_go BEFORE DELETE ON all_labels BEGIN SELECT RAISE(ABORT, 'labels are append-only'); END;`;
  migrate(project.database, project.folder, { migrations: [...MIGRATIONS, rebuild] });
  forgetMigration(project.database);
}

export function forgetMigration(database: Database): void {
  database.exec(`PRAGMA user_version = ${MIGRATIONS.length}`);
}
