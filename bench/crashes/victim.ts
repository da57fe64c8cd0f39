// Does one kind of work on a study until it is killed or the disk is full, and labels between the steps.
// It prints "ready", then the note of each label once that is stored.
import { rmSync, utimesSync, writeSync } from "node:fs";
import { join } from "node:path";
import { explain } from "../../src/basics/explain.ts";
import { addLabel } from "../../src/labels/record.ts";
import { openProject } from "../../src/project/open.ts";
import { rank } from "../../src/ranking/rank.ts";
import { importCollection } from "../../src/tasks/import-collection.ts";
import { BOOKS, bookId, migrateOnward } from "./study.ts";

const [kind, folder, annotator, steps] = process.argv.slice(2);

try {
  const project = openProject(join(folder, "project"), { threads: 1 });
  const work: Record<string, (step: number) => unknown> = {
    labelling: () => {},
    import: (step) => {
      for (let book = 0; book < BOOKS; book++)
        utimesSync(join(folder, "books", `${bookId(book)}.txt`), step, Date.now() / 1000);
      utimesSync(join(folder, "catalogue.csv"), step, Date.now() / 1000);
      return importCollection(project, [join(folder, "books")], { catalogues: [join(folder, "catalogue.csv")] });
    },
    training: (step) => {
      project.closeCaches();
      if (step % 2 === 0) rmSync(project.cacheFolder, { recursive: true });
      return rank(project, "travel");
    },
    migration: () => migrateOnward(project),
  };
  writeSync(1, "ready\n");
  for (let step = 0; step < Number(steps ?? Number.POSITIVE_INFINITY); step++) {
    const note = `${annotator} ${step}`;
    addLabel(project, "notes", { id: bookId(step % 3), verdict: "yes", annotator, note });
    writeSync(1, `${note}\n`);
    await work[kind](step);
  }
  await project.close();
} catch (error) {
  console.error(explain(error));
  process.exit(1);
}
