import type { ImageModel, ShapeExample } from "../../image/detector.ts";
import { draw, seededRandom } from "../../learners/random.ts";
import type { ShapeStore } from "./shape-store.ts";

const FEWEST_OF_EACH_KIND = 6;
const PAGES_TRIED = 48;
const SURE = { wanted: 0.9, unwanted: 0.1 };

/**
 * A model that is shown only verse learns that everything is verse, and the other way round. So while `given` has few
 * pages of either kind, unlabelled ones of which the starting model is sure make up the number, as it sees them.
 */
export async function standInExamples(
  store: ShapeStore,
  start: ImageModel,
  given: readonly ShapeExample<unknown>[],
  pool: () => number[],
  seed: number,
): Promise<ShapeExample<number>[]> {
  const lacking = {
    wanted: FEWEST_OF_EACH_KIND - given.filter(({ wanted }) => wanted).length,
    unwanted: FEWEST_OF_EACH_KIND - given.filter(({ wanted, partial }) => !wanted && !partial).length,
  };
  if (given.length === 0 || Math.max(lacking.wanted, lacking.unwanted) <= 0) return [];
  const pages = draw(pool(), seededRandom(seed), PAGES_TRIED);
  await store.examine(pages, {});
  const examples: ShapeExample<number>[] = [];
  for await (const { page, score, regions } of store.detect(start, pages, SURE.wanted)) {
    const wanted = regions.length > 0;
    if (wanted ? lacking.wanted-- > 0 : score < SURE.unwanted && lacking.unwanted-- > 0) {
      examples.push({ shape: page, wanted, boxes: regions.map(({ box }) => box), unwanted: [], partial: wanted });
    }
  }
  return examples;
}
