import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { importedProject, writeFiles } from "../../test/gleaner.fixture.ts";
import { csvText } from "../formats/table/spreadsheet-text.ts";
import { exportLabels, LABEL_COLUMNS } from "./files/export-labels.ts";
import { importLabels } from "./files/import-labels.ts";
import { addGenre, genreNamed } from "./genres.ts";
import { addLabel } from "./record.ts";
import { awaitingVerdict, drawSample } from "./samples.ts";
import { search } from "./search.ts";
import { standings } from "./verdicts.ts";

const IDS = [..."abcdefghijkl"];

async function library() {
  const { folder, project } = await importedProject({
    ...Object.fromEntries(IDS.map((id) => [`books/${id}.txt`, `the book called ${id}${id}`])),
    "catalogue.csv": `id,title,year\n${IDS.map((id, at) => `${id},${at ? "Predigt" : "Reise"},${at < 6 ? 1650 : 1750}`).join("\n")}`,
  });
  addGenre(project, "travel");
  return {
    project,
    label: (id, verdict, more = {}) => addLabel(project, "travel", { id, verdict, annotator: "A", ...more }),
    verdicts: (genre = "travel") =>
      Object.fromEntries(
        [...standings(project, genreNamed(project, genre))].map(([item, { verdict }]) => [IDS[item - 1], verdict]),
      ),
    importText: (text, genre = "travel", options = {}) => {
      writeFiles(folder, { "labels.csv": text });
      return importLabels(project, genre, join(folder, "labels.csv"), { annotator: "A", ...options });
    },
  };
}

test.each([
  ["id,label\na,yes\nb,no\nc,\n", { a: "yes", b: "no" }],
  ["Mine\n\nID;Urteil\nA;Ja\nb.txt;NEIN\n", { a: "yes", b: "no" }],
  ["a,1\nb,0\n", { a: "yes", b: "no" }],
  ["id,sermon,travel,region\na,no,yes,Asia\nb,yes,no,Peru\n", { a: "yes", b: "no" }],
  ["a\nb\n", { a: "yes", b: "yes" }],
  ["id,title\na,Reise\n", { a: "yes" }],
])("the label file %j is understood", async (text, expected) => {
  const { importText, verdicts } = await library();
  await importText(text);
  expect(verdicts()).toEqual(expected);
});

test("faulty rows are all named, and nothing changes", async () => {
  const { importText, verdicts } = await library();
  await expect(importText("id,label\na,yes\nzz,yes\n\nb,yse\na,no\n")).rejects.toThrow(
    /row 3: No item has the id "zz".*row 5: "yse" is no verdict.*row 6: It says no where row 2 says yes/s,
  );
  await expect(importText("id,wanted by us\na,yes\nb,no\n")).rejects.toThrow(/no column label/);
  await expect(importText("rank,id,score,title\n1,a,0.5,Reise\n")).rejects.toThrow(/no column label/);
  expect(verdicts()).toEqual({});
});

test("a file imported again adds nothing and overrules nothing, but a corrected one counts", async () => {
  const { importText, label, verdicts } = await library();
  expect(await importText("id,label\na,yes\nb,no\n")).toMatchObject({ added: 2, known: 0 });
  label("a", "no");
  expect(await importText("id,label\na,yes\nb,no\n")).toMatchObject({ added: 0, known: 2 });
  expect(verdicts()).toEqual({ a: "no", b: "no" });
  await importText("id,label\nb,yes\n", "travel", { overrule: true });
  await importText("id,label\nb,no\n", "travel", { overrule: true });
  expect(verdicts().b).toBe("no");
});

test("any history survives export and import, once", async () => {
  const { project, importText, verdicts } = await library();
  const step = fc.record({
    id: fc.constantFrom("a", "b"),
    verdict: fc.constantFrom("yes", "partly", "no", "unsure"),
    annotator: fc.constantFrom("Zoë", "=B"),
    note: fc.string({ unit: fc.constantFrom(..."x ,;\"'=-\r\n") }),
    joint: fc.boolean(),
    isUndone: fc.boolean(),
  });
  let run = 0;
  await fc.assert(
    fc.asyncProperty(fc.array(step, { minLength: 1 }), async (steps) => {
      const [from, to] = [`from ${++run}`, `to ${run}`].map((name) => addGenre(project, name).name);
      for (const given of steps) {
        addLabel(project, from, { ...given, pageRange: given.verdict === "partly" ? "3–9;12" : undefined });
        if (given.isUndone) addLabel(project, from, { ...given, verdict: "withdrawn" });
      }
      const file = csvText(exportLabels(project, from), LABEL_COLUMNS);
      await importText(file, to, { fromGenre: from });
      expect(exportLabels(project, to)).toEqual(
        exportLabels(project, from).map((row) => ({ ...row, genre: to, origin: "import" })),
      );
      expect(verdicts(to)).toEqual(verdicts(from));
      for (const genre of [from, to]) expect((await importText(file, genre, { fromGenre: from })).added).toBe(0);
    }),
    { numRuns: 25 },
  );
});

test("verdicts settle by annotator, joint decision and undo", async () => {
  const { label, verdicts } = await library();
  const after = (verdict, more) => label("a", verdict, more) && verdicts().a;
  expect(after("unsure")).toBe("unsure");
  expect(after("yes", { annotator: "B" })).toBe("yes");
  expect(after("partly")).toBe("partly");
  expect(after("no")).toBe("conflict");
  expect(after("no", { joint: true })).toBe("no");
  expect(after("yes", { annotator: "C" })).toBe("conflict");
  expect(after("withdrawn", { annotator: "C" })).toBe("no");
  expect(after("withdrawn", { joint: true })).toBe("conflict");
  expect(after("withdrawn")).toBe("partly");
  expect(() => label("b", "withdrawn")).toThrow(/no verdict on b/);
});

test("a verdict sent twice with one token is stored once, and none can be altered", async () => {
  const { project, label } = await library();
  expect(label("a", "yes", { token: "t" })).toEqual(label("a", "yes", { token: "t" }));
  expect(exportLabels(project, "travel")).toHaveLength(1);
  expect(() => project.database.run("DELETE FROM all_labels")).toThrow(/append-only/);
});

test("a sample matches the wanted items of each stratum, and labels know how they came up", async () => {
  const { project, label } = await library();
  search(project, ["reis*"]);
  expect(["a", "b", "l"].map((id) => label(id, "yes").origin)).toEqual(["search", "manual", "manual"]);
  const drawn = drawSample(project, "travel", { by: "century" });
  expect(drawn.map(({ stratum }) => stratum)).toEqual(["1600-1699", "1600-1699", "1700-1799"]);
  expect(label(drawn[0].id, "no")).toMatchObject({ origin: "random", sample: "chance-1" });
  expect(awaitingVerdict(project, "travel")).toEqual(drawn.slice(1));
  const rest = drawSample(project, "travel", { size: 99 });
  expect([...drawn, ...rest].map(({ id }) => id).sort()).toEqual([..."cdefghijk"]);
});
