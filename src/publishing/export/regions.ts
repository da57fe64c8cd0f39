import { UsageError } from "../../basics/errors.ts";
import type { Task } from "../../basics/task.ts";
import { itemKeys } from "../../catalogue/items.ts";
import type { Genre } from "../../labels/genres.ts";
import { judgedRegions } from "../../labels/judged-regions.ts";
import { isWanted } from "../../labels/label.ts";
import { type Standing, standings } from "../../labels/verdicts.ts";
import { foundRegions, type PageFinds } from "../../models/pages/finds.ts";
import type { PageRegion } from "../../models/pages/page-regions.ts";
import type { Project } from "../../project/project.ts";
import type { CorpusOptions } from "./corpus.ts";
import { type BareFind, judged, proposed } from "./find.ts";

/** Every judged region and page of an image genre, and on request the model's regions on pages without a verdict. */
export async function regionFinds(
  project: Project,
  genre: Genre,
  options: CorpusOptions,
  task: Task,
): Promise<BareFind[]> {
  const { unreviewed, model = "default", language, year, where } = options;
  if (model !== "default" && model !== "aida") {
    throw new UsageError("An image genre is exported with the model default or aida. Name one of those.");
  }
  const within = new Set(itemKeys(project, { language, year, where }));
  const pages = await foundRegions(project, genre.name, { unreviewed: Boolean(unreviewed), model }, task);
  const found = pages.filter(({ item }) => within.has(item)).flatMap((page) => onPage(page, model));
  const best = found
    .filter(({ verdict }) => verdict === "unreviewed")
    .sort((one, other) => (other.score ?? 0) - (one.score ?? 0))
    .slice(0, typeof unreviewed === "number" ? unreviewed : undefined)
    .map((bareFind, at) => ({ ...bareFind, rank: at + 1 }));
  return [...found.filter(({ verdict }) => verdict !== "unreviewed"), ...unwanted(project, genre), ...best];
}

function onPage({ item, page, standing, regions }: PageFinds, model: string): BareFind[] {
  const place = { itemKey: item, pageKey: page };
  // A page that is wanted for one of its boxes says nothing of the model's other boxes.
  const ofPage = isWanted(standing?.verdict) && !regions.some((region) => region.standing) ? standing : undefined;
  if (ofPage && regions.length === 0) return [{ ...place, ...judged(ofPage) }];
  // What was written on the whole page holds for each of its finds.
  const ofWhole = standing?.labels.findLast(({ region }) => region === null);
  return regions.map((region) => {
    const own = region.standing ?? ofPage;
    const judgement = own ? judged(own, region.score) : proposed(model, null, region.score ?? 0);
    const note = judgement.note ?? (own && ofWhole?.note) ?? null;
    const tags = [...new Set([...judgement.tags, ...((own && ofWhole?.tags) ?? [])])];
    return { ...place, ...judgement, note: note || null, tags, region: regionOf(region) };
  });
}

/** The regions and whole pages that are rejected, doubted or disputed. */
function unwanted(project: Project, genre: Genre): BareFind[] {
  const bareFind = (pageKey: number, standing: Standing, region?: PageRegion): BareFind[] =>
    isWanted(standing.verdict)
      ? []
      : [{ itemKey: standing.first.item, pageKey, ...judged(standing), region: region && regionOf(region) }];
  const pages = [...standings(project, genre)].filter(([, { labels }]) => labels.some(({ region }) => region === null));
  const regions = [...judgedRegions(project, genre).values()].flat();
  return [
    ...pages.flatMap(([page, standing]) => bareFind(page, standing)),
    ...regions.flatMap((region) => bareFind(region.page, region.standing, region)),
  ];
}

function regionOf({ id, x, y, w, h, standing }: PageRegion): BareFind["region"] {
  return { id, x, y, w, h, reviewed: standing !== undefined };
}
