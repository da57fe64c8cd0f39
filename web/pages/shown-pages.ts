import { useQuery } from "@tanstack/react-query";
import { overlap } from "../../src/image/boxes.ts";
import type { ShownPage, ShownRegion } from "../../src/review/sheet.ts";
import { parseRegionId, regionId } from "../../src/units/region-ids.ts";
import type { Judgement } from "../api/outbox.ts";
import { useOutbox } from "../api/outbox.ts";
import { useApp } from "../frame/app-context.ts";
import { useActions } from "../review/actions.ts";
import { pagesQuery, type Subject } from "../review/subject.ts";

export function nameOf({
  title,
  id,
  date,
  year,
  page,
}: Pick<ShownPage, "title" | "id" | "date" | "year" | "page">): string {
  return [title ?? id, date ?? year, (page ?? 1) > 1 && `page ${page}`].filter(Boolean).join(" · ");
}

/** The page as it will be once the server has these judgements. */
function withJudgements(
  page: ShownPage,
  proposals: readonly ShownRegion[],
  judgements: readonly Judgement[],
): ShownPage {
  const regions = new Map<string, ShownRegion>(
    proposals.map((region) => [region.id, { ...region, verdict: undefined }]),
  );
  for (const region of page.regions) if (region.verdict) regions.set(region.id, region);
  let { verdict } = page;
  for (const { id, page: number, box, isMove, verdict: given } of judgements) {
    const named = parseRegionId(id);
    const said = given === "withdrawn" ? undefined : given;
    if (id === page.id && number === page.page) verdict = said;
    if (named?.itemId !== page.id || named.pageNumber !== page.page) continue;
    const old = regions.get(id);
    if (isMove || (!said && old?.score === undefined)) regions.delete(id);
    if (!said && old?.score === undefined) continue;
    const placed = { ...(box ?? named.box), id: box ? regionId(page.id, named.pageNumber, box) : id };
    regions.set(placed.id, { score: old?.score, ...placed, verdict: said, isOwn: said !== undefined });
  }
  const all = [...regions.values()];
  const isReplaced = (proposal: ShownRegion): boolean =>
    !proposal.verdict && all.some((region) => region.verdict === "yes" && overlap(region, proposal) >= 0.5);
  const inColumns = (one: ShownRegion, other: ShownRegion): number =>
    Math.abs(one.x - other.x) > Math.min(one.w, other.w) / 2 ? one.x - other.x : one.y - other.y;
  return { ...page, verdict, regions: all.filter((region) => !isReplaced(region)).sort(inColumns) };
}

export interface HeldPage extends ShownPage {
  /** When it was first shown, it had no box or only rejected ones. */
  cameBare: boolean;
}

const firstSights = new Map<string, ShownPage>();

/** Pages with the verdicts as they stand now, but with the boxes that the model proposed when they were first shown. */
export function useShownPages(
  subject: Pick<Subject, "genre" | "queue">,
  units: number[],
): { pages?: HeldPage[]; error: Error | null } {
  const { data, error } = useQuery(pagesQuery(subject, units));
  const { outbox, session } = useApp();
  const unsent = useOutbox(outbox).letters.filter(
    ({ genre, annotator }) => genre === subject.genre && annotator === session.annotator,
  );
  const judgements = [...useActions().done, ...unsent].flatMap((action) => action.judgements);
  const pages = data?.map((page) => {
    const sight = JSON.stringify([subject.genre, subject.queue, session.annotator, page.unit]);
    const first = firstSights.get(sight) ?? page;
    firstSights.set(sight, first);
    const proposals = first.regions.filter(({ score }) => score !== undefined);
    return {
      ...withJudgements(page, proposals, judgements),
      cameBare: first.regions.every(({ verdict }) => verdict === "no"),
    };
  });
  return { pages, error };
}

/** Lets the newest model propose its boxes on pages that come up again. */
export function forgetFirstSights(): void {
  firstSights.clear();
}
