import { join } from "node:path";
import { expect, test } from "vitest";
import { scratchFolder } from "../../../test/gleaner.fixture.ts";
import { travelStudy } from "../../../test/study.fixture.ts";
import { addLabel } from "../record.ts";
import { exportLabels } from "./export-labels.ts";
import { importLabels } from "./import-labels.ts";

test("an import overrules only what its preview listed, and keeps the notes and tags", async () => {
  const { project, books } = await travelStudy(20);
  const [first, second] = books.slice(-2).map(({ id }) => id);
  const path = join(scratchFolder({ "list.csv": `id,label,note\n${first},yes,\n${second},yes,\n` }), "list.csv");
  const preview = async () => (await importLabels(project, "travel", path, { preview: true })).overruled;
  addLabel(project, "travel", { id: first, verdict: "no", note: "careful", tags: ["church"] });
  const seen = await preview();
  addLabel(project, "travel", { id: second, verdict: "no" });
  await expect(importLabels(project, "travel", path, { overrule: seen })).rejects.toThrow("overrule 2 verdicts");

  await importLabels(project, "travel", path, { overrule: await preview() });
  const last = exportLabels(project, "travel").findLast(({ id }) => id === first);
  expect(last).toMatchObject({ label: "yes", note: "careful", tags: "church" });
});
