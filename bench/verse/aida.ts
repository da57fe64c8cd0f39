import { readFileSync } from "node:fs";
import { aidaFeatures } from "../../src/image/aida/features.ts";
import { type AidaModel, trainAida } from "../../src/image/aida/model.ts";
import { greyOf, openScan } from "../../src/image/decode.ts";
import { DEFAULT_SEED } from "../../src/learners/random.ts";
import type { Scan } from "../../training/newspapers.ts";

/** Gives a function that trains Aida, with its default settings, on the chosen snippets. */
export async function aidaTrainer(snippets: Scan[]): Promise<(isChosen: (scan: Scan) => boolean) => AidaModel> {
  const rows: number[][] = [];
  for (const { path } of snippets) rows.push(aidaFeatures(await greyOf(await openScan(readFileSync(path)))));
  return (isChosen) => {
    const wanted = snippets.filter(isChosen).map((scan) => scan.wanted);
    return trainAida(
      rows.filter((_, at) => isChosen(snippets[at])),
      wanted,
      { seed: DEFAULT_SEED },
    ).model;
  };
}
