import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { bookText } from "../../../test/books.fixture.ts";
import { importedProject, writeFiles } from "../../../test/gleaner.fixture.ts";
import { itemKey } from "../../catalogue/items.ts";
import { csvText } from "../../formats/table/spreadsheet-text.ts";
import { keepRollingBackups } from "../../project/rolling-backups.ts";
import { exportTable } from "../../publishing/export/export.ts";
import { importCollection } from "../../tasks/import-collection.ts";
import { UNIT_KINDS } from "../../units/unit-kinds.ts";
import { joinEditions, listEditionDecisions, splitEditions } from "../decide-editions.ts";
import { addGenre } from "../genres.ts";
import { addLabel } from "../record.ts";
import { exportLabels, LABEL_COLUMNS } from "./export-labels.ts";
import { importLabels } from "./import-labels.ts";

test("decisions on editions are backed up, hold in splits and exports, and travel with the labels", async () => {
  const { project, folder } = await importedProject({
    ...Object.fromEntries(["a", "b", "c"].map((id, at) => [`books/${id}.txt`, bookText(at)])),
    "catalogue.csv": "id,title,author\na,Poems on several occasions,Roe\nb,Poems on several occasions,Roe\nc,Other,Roe",
  });
  addGenre(project, "travel");
  await splitEditions(project, ["a", "b"]);
  joinEditions(project, ["b", "c"]);
  expect(keepRollingBackups(project)).toContain("rolling-");
  for (const id of ["a", "b", "c"]) addLabel(project, "travel", { id, verdict: "yes" });
  const groups = UNIT_KINDS.item.groups(
    project,
    ["a", "b", "c"].map((id) => itemKey(project, id)),
  );
  expect(groups.map((group) => groups.indexOf(group))).toEqual([0, 1, 1]);
  expect((await exportTable(project, "travel")).rows.map(({ work }) => work)).toEqual(["a", "b", "b"]);

  const file = join(folder, "labels.csv");
  writeFileSync(file, csvText(exportLabels(project, "travel"), LABEL_COLUMNS));
  const there = await importedProject({ "books/x.txt": bookText(0), "books/y.txt": bookText(1) });
  addGenre(there.project, "travel");
  for (const _ of [1, 2]) await importLabels(there.project, "travel", file);
  writeFiles(there.folder, { "books/z.txt": bookText(2) });
  await importCollection(there.project, [join(there.folder, "books")]);
  const listed = listEditionDecisions(there.project).map(({ id, other, decision }) => `${id} ${other} ${decision}`);
  expect(listed).toEqual(["x y split", "y z joined"]);
});
