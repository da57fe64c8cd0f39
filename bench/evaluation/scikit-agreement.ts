// Compares the F1 of `evaluate` with scikit-learn's on the same features and splits, averaged over seeds.
// Usage: PEER_PYTHON=... npx tsx bench/evaluation/scikit-agreement.ts CORPUS GENRE [SEEDS]
import { execFileSync } from "node:child_process";
import { appendFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { installedPath } from "../../src/basics/installation.ts";
import { type EvaluationRow, evaluate } from "../../src/evaluation/evaluate.ts";
import { trialsOf } from "../../src/evaluation/trials.ts";
import { genreNamed } from "../../src/labels/genres.ts";
import { mean } from "../../src/learners/metrics.ts";
import { LEVEL_BITS, LEVEL_MASK, type PackedVector } from "../../src/learners/packed-vector.ts";
import { folds, holdOut } from "../../src/learners/splits.ts";
import { PaperFeatures } from "../../src/models/paper/features.ts";
import { FOLDS } from "../../src/ranking/cross-validation.ts";
import { balanced, labelled, PYTHON, readGold, withCorpus } from "./corpus.ts";

const [corpus, genre, seedCount = "5"] = process.argv.slice(2);
const seeds = Array.from({ length: Number(seedCount) }, (_, seed) => seed);
const models = ["bayes", "svm", "logistic"];

await withCorpus(corpus, async (project) => {
  labelled(project, genre, balanced(readGold(corpus, genre), 1));
  const rows: EvaluationRow[] = [];
  for (const seed of seeds) rows.push(...(await evaluate(project, genre, { models, seed })));
  const [{ examples }] = await trialsOf(project, genreNamed(project, genre), {}, {});
  const features = PaperFeatures.of(project);
  const lengths = examples.map(({ unit }) => {
    const { entries, levels } = features.counts(unit) as PackedVector;
    appendFileSync(join(project.folder, "columns"), Buffer.from(entries.map((entry) => entry >>> LEVEL_BITS).buffer));
    appendFileSync(
      join(project.folder, "values"),
      Buffer.from(Float32Array.from(entries, (entry) => levels[entry & LEVEL_MASK]).buffer),
    );
    return entries.length;
  });
  const splits = seeds.map((seed) => {
    const outer = holdOut(examples, seed);
    const all = [...folds(outer.training, FOLDS, seed), outer];
    return all.map(({ training, test }) => [training, test].map((side) => side.map((one) => examples.indexOf(one))));
  });
  const wanted = examples.map((example) => example.wanted);
  writeFileSync(join(project.folder, "trial.json"), JSON.stringify({ lengths, wanted, splits, models }));
  const script = installedPath("bench", "evaluation", "scikit.py");
  const peer = JSON.parse(execFileSync(PYTHON, [script, "figures", project.folder], { encoding: "utf8" }));
  console.log("model,split,gleaner,scikit-learn");
  for (const model of models) {
    for (const [at, split] of ["cross-validation", "held-out"].entries()) {
      const own = mean(rows.filter((row) => row.model === model && row.split === split).map(({ f1 }) => f1 as number));
      console.log([model, split, own.toFixed(3), peer[model][at].toFixed(3)].join());
    }
  }
});
