import type { Task } from "../../basics/task.ts";
import { counted } from "../../basics/wording.ts";
import { judgedSnippets, type SnippetPage } from "../../image/aida/detector.ts";
import { overlap, scaleBox } from "../../image/boxes.ts";
import type { ShapeExample } from "../../image/detector.ts";
import { inShapePixels, unpackPage } from "../../image/examined-page.ts";
import type { Genre } from "../../labels/genres.ts";
import { judgedRegions, withBoxes } from "../../labels/judged-regions.ts";
import { type Standing, standings } from "../../labels/verdicts.ts";
import { ShapeStore } from "../../models/pages/shape-store.ts";
import type { Project } from "../../project/project.ts";
import { withGroups } from "../../ranking/cross-validation.ts";
import { trainingSet } from "../../ranking/training-set.ts";
import type { StudiedSnippet } from "./aida-trial.job.ts";

const isLookAlike = (standing?: Standing): boolean => !!standing?.labels.some(({ lookAlike }) => lookAlike);

/** A genre's labelled snippets, and those cut from its labelled pages, each in the group of its page or issue. */
export async function labelledSnippets(project: Project, genre: Genre, task: Task): Promise<StudiedSnippet[]> {
  const store = new ShapeStore(project, "aida");
  const examples = await withGroups(project, genre, trainingSet(project, genre).examples, task);
  await store.examine(
    examples.map(({ unit }) => unit),
    task,
  );
  const settled = standings(project, genre);
  const regions = judgedRegions(project, genre);
  let unplaced = 0;
  const snippets = withBoxes(project, genre, examples, () => false).flatMap((example, at) => {
    const { unit, group } = examples[at];
    const packed = store.packed(unit);
    if (!packed) return [];
    const page = unpackPage(packed);
    const { wanted, unwanted } = judgedSnippets(inShapePixels(page, example) as ShapeExample<SnippetPage>);
    if (example.wanted && wanted.length === 0) unplaced++;
    const lookAlikes = (regions.get(unit) ?? [])
      .filter(({ standing }) => isLookAlike(standing))
      .map((box) => scaleBox(box, page, page.shape));
    const isMarkedWhole = unwanted.length === 1 && isLookAlike(settled.get(unit));
    return [
      ...wanted.map(({ features }) => ({ features, group, wanted: true, lookAlike: false })),
      ...unwanted.map(({ features, box }) => {
        const lookAlike = isMarkedWhole || lookAlikes.some((region) => overlap(region, box) >= 0.5);
        return { features, group, wanted: false, lookAlike };
      }),
    ];
  });
  if (unplaced > 0)
    task.onNotice?.(`Left out ${counted(unplaced, "wanted page")} with no box to say which snippets are meant.`);
  return snippets;
}
