import { join } from "node:path";
import { writeBooks } from "../demo/books.ts";
import { writeNewspapers } from "../demo/newspaper.ts";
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

/** A project of four typeset pages with the genre `verse`. The first has one poem, and the third has two. */
export async function verseStudy() {
  const folder = scratchFolder();
  const pages = await writeNewspapers(folder, { pages: 4 });
  const project = scratchProject(folder);
  await importCollection(project, [join(folder, "images")], { catalogues: [join(folder, "catalogue.csv")] });
  return { folder, project, pages, genre: addGenre(project, "verse", { preset: "verse" }) };
}
