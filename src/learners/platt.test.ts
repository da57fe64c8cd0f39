import { expect, test } from "vitest";
import { mean } from "./metrics.ts";
import { fitCurve, probabilityOf } from "./platt.ts";
import { seededRandom } from "./random.ts";

const random = seededRandom(1);
const normal = () => Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
const outcomes = (count, prevalence) =>
  Array.from({ length: count }, () => random() < prevalence).map((wanted) => ({
    wanted,
    score: normal() + (wanted ? 1 : -1),
  }));

test("a balanced set and a random sample give probabilities for the pool, not for the balanced set", () => {
  const fair = outcomes(2000, 0.03);
  const curve = fitCurve([...outcomes(1000, 1), ...fair], fair);
  expect(mean(outcomes(5000, 0.03).map(({ score }) => probabilityOf(curve, score)))).toBeCloseTo(0.03, 1.8);
  // The true log-odds are twice the score plus those of the prevalence.
  for (const score of [0, 1])
    expect(probabilityOf(curve, score)).toBeCloseTo(1 / (1 + (97 / 3) * Math.exp(-2 * score)), 1);
});

test("scores that mislead give every item the prevalence, so that the order never turns round", () => {
  const fair = outcomes(200, 0.2).map(({ wanted, score }) => ({ wanted, score: -1000 * score }));
  const share = mean(fair.map(({ wanted }) => Number(wanted)));
  for (const score of [-3000, 3000]) expect(probabilityOf(fitCurve(fair, fair), score)).toBeCloseTo(share, 4);
});
