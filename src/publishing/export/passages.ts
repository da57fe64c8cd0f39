import type { Task } from "../../basics/task.ts";
import { itemKey } from "../../catalogue/items.ts";
import { textPageKey } from "../../content/stored-passages.ts";
import { ensureTextPages } from "../../import/text-pages/ensure-text-pages.ts";
import type { Genre } from "../../labels/genres.ts";
import { isJudgedWhole } from "../../labels/judged-regions.ts";
import { isWanted } from "../../labels/label.ts";
import type { JudgedPassage } from "../../labels/passages.ts";
import { distinctPassages, judgedPassages } from "../../labels/passages.ts";
import { standings } from "../../labels/verdicts.ts";
import type { Project } from "../../project/project.ts";
import type { CorpusOptions } from "./corpus.ts";
import type { BareFind } from "./find.ts";
import { judged, proposed } from "./find.ts";
import { unreviewedRows } from "./unreviewed.ts";

/** Every judged passage and page of a genre, and on request the model's best passages on pages without a verdict. */
export async function passageFinds(
  project: Project,
  genre: Genre,
  options: CorpusOptions,
  task: Task,
): Promise<BareFind[]> {
  await ensureTextPages(project, task);
  const passages = judgedPassages(project, genre);
  const pages = standings(project, genre);
  const keysOf = ({ item, firstPage, lastPage }: JudgedPassage): number[] =>
    Array.from({ length: lastPage + 1 - firstPage }, (_, at) => textPageKey(project, item, firstPage + at) ?? 0);
  const wanted = distinctPassages(passages).flatMap((passage) =>
    wantedStretches(
      passage,
      keysOf(passage).map((page) => isWanted(pages.get(page)?.verdict)),
    ),
  );
  const marked = [...wanted, ...passages.filter(({ standing }) => !isWanted(standing.verdict))].map(
    (passage): BareFind => {
      const pageKeys = keysOf(passage);
      // What was written on the whole page holds for each of its passages.
      const ofPage = pages.get(pageKeys[0])?.labels.findLast(({ region }) => region === null);
      const { note, tags, ...judgement } = judged(passage.standing);
      return {
        ...{ itemKey: passage.item, pageKey: pageKeys[0], pageKeys, passage },
        ...judgement,
        note: note ?? (ofPage?.note || null),
        tags: [...new Set([...tags, ...(ofPage?.tags ?? [])])],
      };
    },
  );
  const covered = new Set(wanted.flatMap(keysOf));
  const whole = [...pages]
    .filter(([page, standing]) => (isWanted(standing.verdict) ? !covered.has(page) : isJudgedWhole(standing)))
    .map(([pageKey, standing]): BareFind => ({ itemKey: standing.first.item, pageKey, ...judged(standing) }));
  const unreviewed = (await unreviewedRows(project, genre, options, task)).map((row): BareFind => {
    const { id, page = 1, first_line: firstLine, last_line: lastLine = 1, model, rank, score } = row;
    const item = itemKey(project, id);
    const passage = firstLine === undefined ? undefined : { firstPage: page, firstLine, lastPage: page, lastLine };
    return { itemKey: item, pageKey: textPageKey(project, item, page), passage, ...proposed(model, rank, score) };
  });
  return [...marked, ...whole, ...unreviewed];
}

/** A passage less those of its pages that are rejected or disputed. The last line of a page is known once it is read. */
function wantedStretches(passage: JudgedPassage, isPageWanted: readonly boolean[]): JudgedPassage[] {
  const stretches: JudgedPassage[] = [];
  for (const [at, isKept] of isPageWanted.entries()) {
    if (!isKept) continue;
    const page = passage.firstPage + at;
    if (at === 0) stretches.push({ ...passage });
    else if (!isPageWanted[at - 1])
      stretches.push({ ...passage, id: `${passage.id}/p${page}`, firstPage: page, firstLine: 1, start: 0 });
    if (isPageWanted[at + 1] === false)
      Object.assign(stretches[stretches.length - 1], { lastPage: page, end: Number.POSITIVE_INFINITY });
  }
  return stretches;
}
