import { groupBy } from "../../basics/collections.ts";
import { sourceState } from "../../content/changed-sources.ts";
import type { PageParts, PartsWanted } from "../../content/page-parts.job.ts";
import { eachPlace, type PagePlace, pagePlaces, skippedPage } from "../../content/page-places.ts";
import { pagePartsJob } from "../../content/pictures.ts";
import type { Size } from "../../formats/scan/size.ts";
import { runInOrder } from "../../jobs/job.ts";
import { type Corpus, noteProblem } from "./corpus.ts";
import type { Find } from "./find.ts";

export function placesOf({ project, finds }: Corpus): Map<number | undefined, PagePlace> {
  const pages = new Set(finds.flatMap(({ pageKey }) => pageKey ?? []));
  return new Map(pagePlaces(project, [...pages]).map((place) => [place.page, place]));
}

/** Reads each page once for all the finds on it. A page that cannot be read joins the corpus's problems. */
export async function* partsOf(
  corpus: Corpus,
  finds: readonly Find[],
  wanted: Pick<PartsWanted, "pictures" | "texts">,
): AsyncGenerator<{ finds: Find[]; parts: PageParts }> {
  const { project, task } = corpus;
  const groups = [...groupBy(finds, ({ pageKey, region }) => `${pageKey} ${!region}`).values()];
  const pages = groups.map(([{ pageKey }]) => pageKey as number);
  const places = [...eachPlace(project, pages)];
  const jobs = groups.map((group, at) => {
    const boxes = group.flatMap(({ region }) => region ?? []);
    return { place: places[at], boxes: boxes.length > 0 ? boxes : undefined, ...wanted };
  });
  let done = 0;
  for await (const parts of runInOrder(project.runner, pagePartsJob, jobs, task.signal)) {
    const place = places[done];
    if ("problem" in parts) noteProblem(corpus, skippedPage(place, parts.problem));
    else if ((await sourceState(project, place.item)) === "other") {
      noteProblem(corpus, skippedPage(place, "its file has changed; import its folder again"));
    } else yield { finds: groups[done], parts };
    done++;
    task.onProgress?.({ step: "Reading pages", done, total: jobs.length });
  }
}

/** Gives its text to each find whose page has OCR. */
export async function addTexts(corpus: Corpus): Promise<void> {
  const places = placesOf(corpus);
  const withOcr = corpus.finds.filter(({ pageKey }) => places.get(pageKey)?.hasLayout);
  for await (const { finds, parts } of partsOf(corpus, withOcr, { texts: true })) {
    for (const [at, find] of finds.entries()) find.text = parts.texts[at];
  }
}

/** The size in source pixels of each page that has one of `finds`. Only those whose size is not stored are read. */
export async function sizesOf(corpus: Corpus, finds: readonly Find[]): Promise<Map<number | undefined, Size>> {
  const sizes = new Map<number | undefined, Size>();
  for (const [page, { image }] of placesOf(corpus)) {
    if (image?.width && image.height) sizes.set(page, { width: image.width, height: image.height });
  }
  const unknown = finds.filter(({ pageKey }) => !sizes.has(pageKey));
  for await (const read of partsOf(corpus, unknown, {})) {
    sizes.set(read.finds[0].pageKey, { width: read.parts.width, height: read.parts.height });
  }
  return sizes;
}
