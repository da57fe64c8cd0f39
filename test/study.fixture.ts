import { join } from "node:path";
import { writeBooks } from "../demo/books.ts";
import { importLabels } from "../src/labels/files/import-labels.ts";
import { addGenre } from "../src/labels/genres.ts";
import { addLabel } from "../src/labels/record.ts";
import { importCollection } from "../src/tasks/import-collection.ts";
import { scratchFolder, scratchProject } from "./gleaner.fixture.ts";

/** A project of synthetic books whose genre `travel` has three examples. `judge` gives rows their true verdicts. */
export async function travelStudy(count = 120) {
  const folder = scratchFolder();
  const books = writeBooks(folder, { count });
  const truth = new Map(books.map(({ id, label }) => [id, label]));
  const project = scratchProject(folder);
  await importCollection(project, [join(folder, "books")], { catalogues: [join(folder, "catalogue.csv")] });
  addGenre(project, "travel", { preset: "travel-en" });
  await importLabels(project, "travel", join(folder, "examples.csv"));
  const judge = (rows) =>
    project.database.transaction(() =>
      rows.map(({ id }) => addLabel(project, "travel", { id, verdict: truth.get(id) })),
    );
  return { folder, project, books, truth, judge };
}
