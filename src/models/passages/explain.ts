import { groupBy } from "../../basics/collections.ts";
import { itemPagedText } from "../../content/item-text.ts";
import { textOfPage } from "../../content/paged-text.ts";
import { sum } from "../../learners/metrics.ts";
import type { Project } from "../../project/project.ts";
import { displayed, locateWords } from "../../text/locate-words.ts";
import type { Unit } from "../../units/unit-kinds.ts";
import type { EncodedPages } from "./encoded-pages.ts";
import { wordColumn } from "./encoded-text.ts";
import type { PassageWeights } from "./page-scorer.ts";

/** The words that raise each page's score most, strongest first. */
export async function explainPages(
  project: Project,
  pages: EncodedPages,
  { lanes, shares }: PassageWeights,
  units: readonly Unit[],
  count: number,
): Promise<string[][]> {
  const weightOf = (hash: number): number =>
    sum([0, 2, 3].map((lane) => shares[lane] * lanes[4 * wordColumn(hash) + lane]));
  const reasons: string[][] = [];
  for (const [item, places] of groupBy([...units.keys()], (at) => pages.itemOf(units[at]))) {
    const text = await itemPagedText(project, item).catch(() => undefined);
    for (const at of places) {
      const page = text ? textOfPage(text, pages.numberOf(units[at])) : "";
      const { hashes, starts, ends } = locateWords(page);
      const words = new Map(hashes.map((hash, word) => [hash, displayed(page.slice(starts[word], ends[word]))]));
      reasons[at] = [...words.keys()]
        .filter((hash) => weightOf(hash) > 0)
        .sort((one, other) => weightOf(other) - weightOf(one))
        .slice(0, count)
        .map((hash) => words.get(hash) as string);
    }
  }
  return reasons;
}
