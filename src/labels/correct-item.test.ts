import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { travelStudy } from "../../test/study.fixture.ts";
import { listItems } from "../catalogue/items.ts";
import { csvText } from "../formats/table/spreadsheet-text.ts";
import { countTags } from "../review/tags.ts";
import { correctItem } from "./correct-item.ts";
import { exportLabels, LABEL_COLUMNS } from "./files/export-labels.ts";
import { importLabels } from "./files/import-labels.ts";
import { addLabel } from "./record.ts";

test("tags and corrections reach a colleague, and so does taking a correction back", async () => {
  const { project, folder, books } = await travelStudy(6);
  const { project: colleague } = await travelStudy(6);
  const { id, year } = books[1];
  const send = async () => {
    writeFileSync(join(folder, "sent.csv"), csvText(exportLabels(project, "travel"), LABEL_COLUMNS));
    await importLabels(colleague, "travel", join(folder, "sent.csv"));
    return listItems(colleague)[1].year;
  };
  addLabel(project, "travel", { id, verdict: "no", tags: ["Fiction, history"] });
  correctItem(project, id, { year: 1601 });
  expect(await send()).toBe(1601);
  expect(countTags(colleague, "travel")).toEqual([
    { tag: "fiction", count: 1 },
    { tag: "history", count: 1 },
  ]);
  correctItem(project, id, { year: "" });
  expect(await send()).toBe(year);
  expect(() => correctItem(project, id, { year: "c. 1600" })).toThrow("is no year");
});
