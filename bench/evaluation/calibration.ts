// Checks the probabilities of `rank` against the truth of the unlabelled pool, starting from 15 known examples and a
// random sample. Usage: npx tsx bench/evaluation/calibration.ts CORPUS GENRE [SAMPLE SIZE] [DRAWS]

import { groupBy } from "../../src/basics/collections.ts";
import { BAND_TOPS } from "../../src/evaluation/reliability.ts";
import { mean } from "../../src/learners/metrics.ts";
import { draw, seededRandom } from "../../src/learners/random.ts";
import { countWanted } from "../../src/learners/splits.ts";
import { rank } from "../../src/ranking/rank.ts";
import { type Gold, labelled, readGold, withCorpus } from "./corpus.ts";

const [corpus, genre, size = "200", draws = "10"] = process.argv.slice(2);
const KNOWN = 15;
const gold = readGold(corpus, genre);
const truth = new Map(gold.map(({ id, label }) => [id, label === "yes"]));

await withCorpus(corpus, async (project) => {
  const checked: { probability: number; wanted: boolean }[] = [];
  for (let seed = 1; seed <= Number(draws); seed++) {
    const random = seededRandom(seed);
    const known = draw(
      gold.filter(({ label }) => label === "yes"),
      random,
      KNOWN,
    );
    const sample = draw(
      gold.filter((book) => !known.includes(book)),
      random,
      Number(size),
    );
    const labels = [...known, ...sample.map((book): Gold => ({ ...book, origin: "random" }))];
    for (const { id, probability } of await rank(project, labelled(project, `draw ${seed}`, labels))) {
      if (probability !== undefined && truth.has(id)) checked.push({ probability, wanted: truth.get(id) as boolean });
    }
  }
  checked.sort((a, b) => a.probability - b.probability);
  const bands = groupBy(checked, ({ probability }) => `up to ${BAND_TOPS.find((top) => probability <= top)}`);
  console.log("band,books,predicted,observed");
  for (const [name, band] of bands.set("all", checked)) {
    const shares = [mean(band.map(({ probability }) => probability)), countWanted(band) / band.length];
    console.log([name, band.length, ...shares.map((share) => share.toFixed(3))].join());
  }
});
