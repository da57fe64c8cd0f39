import type { Task } from "../../basics/task.ts";
import { itemKey } from "../../catalogue/items.ts";
import { textPageKey } from "../../content/stored-passages.ts";
import { ensureTextPages } from "../../import/text-pages/ensure-text-pages.ts";
import type { Genre } from "../../labels/genres.ts";
import { isJudgedWhole } from "../../labels/judged-regions.ts";
import { isWanted, unitsOf } from "../../labels/label.ts";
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
  const wanted = distinctPassages(passages);
  const pages = standings(project, genre);
  const marked = [...wanted, ...passages.filter(({ standing }) => !isWanted(standing.verdict))].map(
    ({ standing, ...passage }): BareFind => {
      const pageKey = textPageKey(project, passage.item, passage.firstPage);
      // What was written on the whole page holds for each of its passages.
      const ofPage = pages.get(pageKey ?? 0)?.labels.findLast(({ region }) => region === null);
      const { note, tags, ...judgement } = judged(standing);
      const allTags = [...new Set([...tags, ...(ofPage?.tags ?? [])])];
      return {
        itemKey: passage.item,
        pageKey,
        passage,
        ...judgement,
        note: note ?? (ofPage?.note || null),
        tags: allTags,
      };
    },
  );
  const covered = new Set(
    passages.flatMap(({ standing }) => (isWanted(standing.verdict) ? standing.labels.flatMap(unitsOf) : [])),
  );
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
