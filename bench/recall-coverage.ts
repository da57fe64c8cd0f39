// Simulates projects whose truth is known, to see how often the interval of `recall` holds it and how wide it is.
// Usage: npx tsx bench/recall-coverage.ts [PROJECTS PER ROW] [SEED]
import { csvText } from "../src/formats/table/spreadsheet-text.ts";
import { RANKERS, simulateRecall } from "./simulated-recall.ts";

const [projects = 300, seed = 1] = process.argv.slice(2).map(Number);
const rows = Object.keys(RANKERS).flatMap((ranker) =>
  [0.005, 0.02, 0.1, 0.35].map((prevalence) => ({
    ranker,
    prevalence,
    ...simulateRecall(ranker, prevalence, projects, seed),
  })),
);
process.stdout.write(csvText(rows, ["ranker", "prevalence", "coverage", "width", "simpleCoverage", "narrower"]));
