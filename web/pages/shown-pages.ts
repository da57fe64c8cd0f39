import { useQuery } from "@tanstack/react-query";
import { useRef } from "react";
import type { ShownPage, ShownRegion } from "../../src/discovery/review/sheet.ts";
import { parseRegionId, regionId } from "../../src/labels/regions.ts";
import { useDesk } from "../frame/desk.ts";
import type { Judgement } from "../link/outbox.ts";
import { useOutbox } from "../link/outbox.ts";
import { useDeeds } from "../review/deeds.ts";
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
  return { ...page, verdict, regions: [...regions.values()] };
}

/** Pages with the verdicts as they stand now, but with the boxes that the model proposed when they were first shown. */
export function useShownPages(
  subject: Pick<Subject, "genre" | "queue">,
  units: number[],
): { pages?: ShownPage[]; error: Error | null } {
  const { data, error } = useQuery(pagesQuery(subject, units));
  const first = useRef(data);
  first.current ??= data;
  const { letters } = useOutbox(useDesk().outbox);
  const sent = [...useDeeds().done, ...letters.filter(({ genre }) => genre === subject.genre)];
  const judgements = sent.flatMap((deed) => deed.judgements);
  const pages = data?.map((page, at) => {
    const proposals = first.current?.[at].regions.filter(({ score }) => score !== undefined) ?? [];
    return withJudgements(page, proposals, judgements);
  });
  return { pages, error };
}
