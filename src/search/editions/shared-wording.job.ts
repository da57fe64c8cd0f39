import { utf8Of } from "../../content/documents.ts";
import { digestTexts, type TextPlace } from "../../content/text-batches.ts";
import { lettersOf, shareOfWording } from "./shared-wording.ts";

/** For each pair of items, the share of each one's wording that the other has. Nothing if one cannot be read. */
export default async function compareWording({
  places,
  pairs,
}: {
  places: TextPlace[];
  pairs: [number, number][];
}): Promise<([number, number] | undefined)[]> {
  const { results } = await digestTexts(places, (document) => lettersOf(utf8Of(document)));
  const letters = new Map(results.map(({ item, result }) => [item, result]));
  return pairs.map((pair) => {
    const [one, other] = pair.map((item) => letters.get(item));
    return one && other && [shareOfWording(one, other), shareOfWording(other, one)];
  });
}
