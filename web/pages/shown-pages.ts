import { useQuery } from "@tanstack/react-query";
import type { Box } from "../../src/formats/format.ts";
import type { Size } from "../../src/formats/scan/size.ts";
import { boxName, boxOf, isSameRegion } from "../../src/labels/same-region.ts";
import type { JudgedBox, JudgedPage } from "../../src/review/sheet.ts";
import type { RequestFailed } from "../api/client.ts";
import type { Judgement } from "../api/outbox.ts";
import { usePending } from "../review/actions.ts";
import { pagesQuery, proposalsQuery, type Subject } from "../review/subject.ts";

export interface ShownBox extends Box, Partial<Pick<JudgedBox, "verdict" | "isOwn" | "behind">> {
  /** The model proposes it, or one in its place. */
  isProposed: boolean;
}

export interface ShownPage extends Omit<JudgedPage, "boxes">, Size {
  boxes: ShownBox[];
}

export function nameOf({
  title,
  id,
  date,
  year,
  page,
}: Pick<JudgedPage, "title" | "id" | "date" | "year" | "page">): string {
  return [title ?? id, date ?? year, (page ?? 1) > 1 && `page ${page}`].filter(Boolean).join(" · ");
}

/** Names a crop or a whole page in the address, which is where the chosen one is kept. */
export function choiceName(unit: number, box?: Box): string {
  return box ? `${unit}-${boxName(box)}` : String(unit);
}

export function openBoxes({ boxes }: ShownPage): Box[] {
  return boxes.filter(({ verdict }) => !verdict).map(boxOf);
}

/** Shows a verdict for the moment that it is on its way. What the server then gives takes its place. */
function withPending(page: JudgedPage, { unit, box, movedFrom, verdict }: Judgement): JudgedPage {
  if (unit !== page.unit) return page;
  if (!box) {
    const reject = (one: JudgedBox): JudgedBox => (one.isOwn && verdict === "no" ? { ...one, verdict } : one);
    return verdict === "withdrawn" ? page : { ...page, verdict, boxes: page.boxes.map(reject) };
  }
  const others = page.boxes.filter((one) => ![boxName(box), boxName(movedFrom)].includes(boxName(one)));
  return { ...page, boxes: verdict === "withdrawn" ? others : [...others, { ...box, verdict, isOwn: true }] };
}

function inColumns(one: Box, other: Box): number {
  return Math.abs(one.x - other.x) > Math.min(one.w, other.w) / 2 ? one.x - other.x : one.y - other.y;
}

/** A proposal gives way to a judged box in its place. */
function withProposals(judged: readonly JudgedBox[], proposals: readonly Box[]): ShownBox[] {
  const open = proposals.filter((proposal) => !judged.some((box) => isSameRegion(box, proposal)));
  return [
    ...judged.map((box) => ({ ...box, isProposed: proposals.some((proposal) => isSameRegion(box, proposal)) })),
    ...open.map((box) => ({ ...box, isProposed: true })),
  ]
    .sort((one, other) => one.x - other.x || one.y - other.y)
    .sort(inColumns);
}

/** Pages as they are stored, with the model's boxes where nobody has judged one. */
export function useShownPages(
  subject: Omit<Subject, "unit">,
  units: number[],
): { pages?: ShownPage[]; error: RequestFailed | null } {
  const judged = useQuery(pagesQuery(subject, units));
  const proposed = useQuery(proposalsQuery(subject, units));
  const pending = usePending().flatMap(({ judgements }) => judgements);
  const error = judged.error ?? proposed.error;
  if (!judged.data || !proposed.data) return { error };
  const pages = judged.data.flatMap((stored) => {
    const found = proposed.data.find(({ unit }) => unit === stored.unit);
    if (!found) return [];
    const page = pending.reduce(withPending, stored);
    return { ...page, width: found.width, height: found.height, boxes: withProposals(page.boxes, found.proposals) };
  });
  return { pages, error };
}
