// Shuffles a balanced set of labels. Without a leak, every model's average precision stays near the random model's.
// Usage: npx tsx bench/evaluation/shuffled-labels.ts CORPUS GENRE [SHUFFLES]

import { groupBy } from "../../src/basics/collections.ts";
import { type EvaluationRow, evaluate } from "../../src/evaluation/evaluate.ts";
import { mean, variance } from "../../src/learners/metrics.ts";
import { draw, seededRandom } from "../../src/learners/random.ts";
import { balanced, labelled, readGold, withCorpus } from "./corpus.ts";

const [corpus, genre, shuffles = "10"] = process.argv.slice(2);

await withCorpus(corpus, async (project) => {
  const rows: EvaluationRow[] = [];
  for (let seed = 1; seed <= Number(shuffles); seed++) {
    const gold = balanced(readGold(corpus, genre), seed);
    const shuffled = draw(gold, seededRandom(seed)).map(({ label }, at) => ({ id: gold[at].id, label }));
    rows.push(...(await evaluate(project, labelled(project, `shuffle ${seed}`, shuffled), { seed })));
  }
  console.log("model,split,ap,standard_error");
  for (const [name, runs] of groupBy(
    rows.filter(({ origin }) => origin === "all"),
    (row) => `${row.model},${row.split}`,
  )) {
    const aps = runs.map(({ ap }) => ap as number);
    console.log([name, mean(aps).toFixed(3), Math.sqrt(variance(aps) / aps.length).toFixed(3)].join());
  }
});
