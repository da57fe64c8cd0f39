import type { DetectorTraining, ImageModel } from "../../image/detector.ts";
import { builtInVerseModel } from "../../image/verse/model.ts";
import { job } from "../../jobs/job.ts";
import type { Genre } from "../../labels/genres.ts";
import { standings } from "../../labels/verdicts.ts";
import { DEFAULT_SEED } from "../../learners/random.ts";
import { digestOf } from "../../project/memo.ts";
import type { Task } from "../../task.ts";
import type { Example } from "../method.ts";
import { TooFewLabels } from "../trainer.ts";
import { aidaSettings } from "./aida-settings.ts";
import { decidedPages, judgedRegions, withBoxes } from "./examples.ts";
import { type PagePlace, pagePlaces } from "./page-places.ts";
import type { ShapeStore } from "./shape-store.ts";

const trainJob = job<typeof import("./train-detector.job.ts")>("train-detector");

function startingPoint({ project, detector }: ShapeStore, genre: Genre): Omit<DetectorTraining<ImageModel>, "seed"> {
  if (detector === "aida") return aidaSettings(project, genre);
  return genre.preset === "verse" ? { startFrom: builtInVerseModel() } : {};
}

function inReadingOrder(one: PagePlace, other: PagePlace): number {
  return Number(one.id > other.id) - Number(one.id < other.id) || one.number - other.number;
}

/** Trains on a worker. A model made from all of a genre's labels is kept, to propose regions and to spare the next run. */
export async function trainOnPages(
  store: ShapeStore,
  genre: Genre,
  given: readonly Example[],
  { isInPool, seed }: { isInPool: (page: number) => boolean; seed: number },
): Promise<ImageModel> {
  const { project, cache, detector } = store;
  const byPage = new Map(withBoxes(project, genre, given, isInPool).map((example) => [example.shape, example]));
  const places = pagePlaces(project, [...byPage.keys()]).sort(inReadingOrder);
  const [{ startFrom, ...settings }, examples] = [
    startingPoint(store, genre),
    places.flatMap(({ page }) => byPage.get(page) ?? []),
  ];
  const lesson = digestOf([examples, places.map(({ page }) => store.stampOf(page)), settings, seed]);
  const kept = cache.value<string>("SELECT model FROM models WHERE genre = ? AND lesson = ?", genre.key, lesson);
  if (kept) return JSON.parse(kept);

  const readable = examples.flatMap((example) => {
    const shape = store.packed(example.shape);
    return shape ? { ...example, shape } : [];
  });
  if (!startFrom && new Set(readable.map(({ wanted }) => wanted)).size < 2) {
    throw new TooFewLabels(
      `To learn ${genre.name}, the model needs a page with it and a page without. Add them with: gleaner label ${genre.name} ID yes|no`,
    );
  }
  const model =
    startFrom && readable.length === 0
      ? startFrom
      : await project.runner.run(trainJob, { detector, examples: readable, startFrom, ...settings, seed });
  if (given.length === decidedPages(project, genre).length) {
    cache.run("INSERT OR REPLACE INTO models VALUES (?, ?, ?)", genre.key, lesson, JSON.stringify(model));
  }
  return model;
}

/** The model of all of a genre's labels as they are now. */
export async function currentModel(store: ShapeStore, genre: Genre, task: Task = {}): Promise<ImageModel> {
  const { project } = store;
  const examples = decidedPages(project, genre);
  const judged = standings(project, genre);
  await store.examine([...new Set([...judged.keys(), ...judgedRegions(project, genre).keys()])], task);
  return trainOnPages(store, genre, examples, { isInPool: (page) => !judged.has(page), seed: DEFAULT_SEED });
}

/** The model behind the last ranking, if there has been one. It answers at once, though labels may have come since. */
export function lastModel({ cache }: ShapeStore, genre: Genre): ImageModel | undefined {
  const kept = cache.value<string>("SELECT model FROM models WHERE genre = ?", genre.key);
  return kept ? JSON.parse(kept) : undefined;
}
