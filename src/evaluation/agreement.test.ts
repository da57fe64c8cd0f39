import { expect, test } from "vitest";
import { travelStudy } from "../../test/study.fixture.ts";
import { addGenre } from "../labels/genres.ts";
import { addLabel } from "../labels/record.ts";
import { trainingSet } from "../ranking/training-set.ts";
import { agreement, cohensKappa, conflicts, krippendorffsAlpha } from "./agreement.ts";

const times = (count, ...verdicts) => Array(count).fill(verdicts.map(Boolean));

test("kappa and alpha match worked examples", () => {
  // Observed 0.7, by chance 0.5 × 0.6 + 0.5 × 0.4.
  expect(cohensKappa([...times(20, 1, 1), ...times(5, 1, 0), ...times(10, 0, 1), ...times(15, 0, 0)])).toBeCloseTo(
    0.4,
    12,
  );
  // 6 yeses and 14 noes, with 4 disagreeing pairs: 1 − 19 × 4 / (6 × 14).
  expect(krippendorffsAlpha([...times(1, 1, 1), ...times(1, 1, 0), ...times(3, 0, 1), ...times(5, 0, 0)])).toBeCloseTo(
    2 / 21,
    12,
  );
  // 4 yeses and 3 noes; the item of three has two disagreeing pairs at half weight: 1 − 6 × 1 / 12.
  expect(krippendorffsAlpha([...times(1, 1, 1, 0), ...times(1, 1, 1), ...times(1, 0, 0)])).toBeCloseTo(0.5, 12);
  expect([cohensKappa(times(3, 1, 1)), krippendorffsAlpha(times(3, 0, 0))]).toEqual([null, null]);
});

test("a conflict is listed and kept from training until it is settled, which leaves agreement as it was", async () => {
  const { project, books } = await travelStudy(6);
  const genre = addGenre(project, "other");
  const given = { A: ["yes", "yes", "no", "no", "unsure"], B: ["partly", "no", "no", "no", "unsure"] };
  for (const [annotator, verdicts] of Object.entries(given)) {
    for (const [at, verdict] of verdicts.entries())
      addLabel(project, "other", { id: books[at].id, verdict, annotator });
  }
  const learned = () => trainingSet(project, genre).examples.map(({ wanted }) => wanted);
  const figures = [{ annotators: "A and B", items: 4, agreed: 3, kappa: 0.5, alpha: 1 - 7 / 15 }];
  expect(agreement(project, "other")).toEqual(figures);
  expect(conflicts(project, "other")).toMatchObject([{ id: books[1].id, verdicts: "A: yes; B: no" }]);
  expect(learned()).toEqual([true, false, false]);
  addLabel(project, "other", { id: books[1].id, verdict: "yes", joint: true });
  expect(conflicts(project, "other")).toEqual([]);
  expect(learned()).toEqual([true, true, false, false]);
  expect(agreement(project, "other")).toEqual(figures);
});
