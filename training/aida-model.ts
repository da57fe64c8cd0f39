import { readFileSync } from "node:fs";
import { aidaFeatures } from "../src/image/aida/features.ts";
import { type AidaModel, trainAida } from "../src/image/aida/model.ts";
import { greyOf, openScan } from "../src/image/decode.ts";
import { DEFAULT_SEED } from "../src/learners/random.ts";
import type { Scan } from "./newspapers.ts";

/** Measures the snippets once, and gives a function that trains Aida on any of them, with its default settings. */
export async function aidaTrainer(snippets: Scan[]): Promise<(chosen: Scan[]) => AidaModel> {
  const features = new Map<Scan, number[]>();
  for (const scan of snippets) features.set(scan, aidaFeatures(await greyOf(await openScan(readFileSync(scan.path)))));
  return (chosen) => {
    const [rows, wanted] = [chosen.map((scan) => features.get(scan) as number[]), chosen.map((scan) => scan.wanted)];
    return trainAida(rows, wanted, { seed: DEFAULT_SEED }).model;
  };
}
