import { GleanerError } from "../basics/errors.ts";
import { itemKey } from "../catalogue/items.ts";
import { sourceState } from "../content/changed-sources.ts";
import { itemPagedText } from "../content/item-text.ts";
import type { PassageLines, PassagePlace } from "../content/passage-places.ts";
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

/** Two passages that share only the line on which one ends and the next begins are two finds. */
function isSameFind(earlier: PassagePlace, later: PassagePlace): boolean {
  const meets = earlier.lastPage === later.firstPage && earlier.lastLine === later.firstLine;
  return overlaps(earlier, later) && !(meets && endsBefore(earlier, later) && later.lastLine !== later.firstLine);
}

function endsBefore(one: PassageSpan, other: PassageSpan): boolean {
  return (one.lastPage - other.lastPage || one.end - other.end) < 0;
}

/** The wanted ones of `passages`, which are in reading order. Those that overlap are one find, so no marked word is lost. */
export function distinctPassages(passages: readonly JudgedPassage[]): JudgedPassage[] {
  const finds: JudgedPassage[] = [];
  for (const passage of passages.filter(({ standing }) => isWanted(standing.verdict))) {
    const find = finds.at(-1);
    if (find?.item !== passage.item || !isSameFind(find, passage)) {
      finds.push(passage);
      continue;
    }
    const { lastPage, lastLine, end } = endsBefore(find, passage) ? passage : find;
    const standing = joinedStandings(find.standing, [find.standing, passage.standing]);
    finds[finds.length - 1] = { ...find, lastPage, lastLine, end, standing };
  }
  return finds;
}
