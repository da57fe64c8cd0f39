// Handles three projects at random, over and over, and compares their standings with a simple model.
// Usage: npx tsx bench/merges/run.ts SEQUENCES [FIRST_SEED]
import { messageOf } from "../../src/basics/errors.ts";
import { runSequence } from "./sequence.ts";

const STEPS = 40;
const [sequences, first = 1] = process.argv.slice(2).map(Number);
let failed = 0;
for (let seed = first; seed < first + sequences; seed++) {
  await runSequence(seed, STEPS).catch((error) => {
    failed++;
    console.error(messageOf(error));
  });
}
console.log(JSON.stringify({ sequences, steps: sequences * STEPS, failed }));
if (failed > 0) process.exitCode = 1;
