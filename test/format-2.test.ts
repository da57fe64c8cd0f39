// `fixtures/format-2.tar.gz` is the study of format 1 after more work under commit 662b1d6, with what that release printed.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import Papa from "papaparse";
import { expect, test } from "vitest";
import { parseStudyCells } from "../src/labels/files/study-cells.ts";
import { gleaner, scratchFolder } from "./gleaner.fixture.ts";

const PRINTED = {
  "travel-labels": "labels export travel",
  "verse-labels": "labels export verse",
  "travel-finds": "export travel --verdicts yes,partly,no,unsure,conflict",
  "verse-finds": "export verse",
  awaiting: "sample verse --awaiting",
  items: "items",
  genres: "genre list",
};

const unpacked = (rows) =>
  Promise.all(rows.map(async (row) => ({ ...row, samples: row.samples && (await parseStudyCells([row.samples])) })));

test("a project and label files of format 2 give all that they gave", async () => {
  const folder = scratchFolder();
  for (const format of [1, 2]) execFileSync("tar", ["-xzf", `test/fixtures/format-${format}.tar.gz`, "-C", folder]);
  const run = (command) => gleaner(folder, "-C", "project", ...command.split(" "));
  for (const [name, command] of Object.entries(PRINTED)) {
    const printed = readFileSync(join(folder, "expected", `${name}.csv`), "utf8");
    const rows = Papa.parse(printed, { header: true, skipEmptyLines: true }).data;
    expect(rows.length).toBeGreaterThan(0);
    expect({ name, rows: await unpacked(run(command).rows) }).toMatchObject({ name, rows: await unpacked(rows) });
  }
  expect(run("labels import travel expected/travel-labels.csv").stderr).toMatch(/^Added 0 labels/);
  expect(run("removed").rows.map(({ id, labels }) => [id, labels])).toEqual([["book-003", "1"]]);
  expect(run("genre restore gone").status).toBe(0);
  expect(run("check").rows[0].state).toBe("ok");
});
