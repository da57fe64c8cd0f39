import { groupBy } from "../basics/collections.ts";
import { GleanerError } from "../basics/errors.ts";
import { itemKey } from "../catalogue/items.ts";
import { sourceState } from "../content/changed-sources.ts";
import { itemPagedText } from "../content/item-text.ts";
import type { PassageLines } from "../content/passage-places.ts";
import { quotePassage, spanOfLines } from "../content/passage-places.ts";
import type { PassageSpan } from "../content/passage-span.ts";
import { overlaps } from "../content/passage-span.ts";
import type { PlacedPassage, StoredPassage } from "../content/stored-passages.ts";
import { passagesAmong } from "../content/stored-passages.ts";
import { ensureTextPagesOf, HAS_PASSAGES } from "../import/text-pages/ensure-text-pages.ts";
import type { Project } from "../project/project.ts";
import type { Genre } from "./genres.ts";
import { isWanted } from "./label.ts";
import type { Standing } from "./verdicts.ts";
import { joinedStandings, regionStandings } from "./verdicts.ts";

/** Reads a passage of an item, by its lines or its offsets, so that `addLabel` can give it a verdict. */
export async function selectPassage(
  project: Project,
  id: string,
  where: PassageLines | PassageSpan,
): Promise<PlacedPassage & { text: string }> {
  return (await passageSelector(project, itemKey(project, id)))(where);
}

/** Like `selectPassage`, for any number of passages from one reading of the item. */
export async function passageSelector(
  project: Project,
  item: number,
): Promise<(where: PassageLines | PassageSpan) => PlacedPassage & { text: string }> {
  const { id, digest, hasPassages } = project.database.get(
    `SELECT id, digest, ${HAS_PASSAGES} AS hasPassages FROM items WHERE key = ?`,
    item,
  ) as { id: string; digest: string; hasPassages: number };
  if (!hasPassages) throw new GleanerError(`${id} has no running text, so no passage can be marked in it.`);
  await ensureTextPagesOf(project, [item]);
  const text = await itemPagedText(project, item);
  if ((await sourceState(project, item)) !== "same") {
    throw new GleanerError(`The file of ${id} has changed. Import it again before you mark a passage.`);
  }
  return (where) => ({ ...quotePassage(text, "start" in where ? where : spanOfLines(text, where)), digest });
}

export interface JudgedPassage extends StoredPassage {
  standing: Standing;
}

/** A genre's labelled passages in reading order, or those of one item. */
export function judgedPassages(project: Project, genre: Genre, item?: number): JudgedPassage[] {
  const settled = regionStandings(project, genre, item);
  return passagesAmong(project, [...settled.keys()])
    .filter(({ isLost }) => !isLost)
    .map((passage) => ({ ...passage, standing: settled.get(passage.key) as Standing }));
}

/** The wanted passages, each once. Of several that overlap, the latest stands for all and carries their labels. */
export function distinctPassages(passages: readonly JudgedPassage[]): JudgedPassage[] {
  const wanted = passages.filter(({ standing }) => isWanted(standing.verdict));
  const timeOf = ({ standing }: JudgedPassage): number => Date.parse(standing.labels.at(-1)?.time ?? "");
  return [...groupBy(wanted, ({ item }) => item).values()].flatMap((inItem) => {
    const groups = new Map<JudgedPassage, Standing[]>();
    for (const passage of inItem.toSorted((one, other) => timeOf(other) - timeOf(one))) {
      const find = [...groups.keys()].find((later) => overlaps(later, passage)) ?? passage;
      groups.set(find, [passage.standing, ...(groups.get(find) ?? [])]);
    }
    return inItem.flatMap((find) => {
      const all = groups.get(find);
      return all ? { ...find, standing: joinedStandings(find.standing, all) } : [];
    });
  });
}
