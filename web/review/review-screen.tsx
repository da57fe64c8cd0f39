import "./review.css";
import { type ReactNode, useEffect } from "react";
import type { QueueName } from "../../src/discovery/review/queues.ts";
import { BookReview } from "../book/book-review.tsx";
import { useDesk, useGenre } from "../frame/desk.ts";
import { addressOf, go, type Params, useRoute } from "../frame/route.tsx";
import { queries } from "../link/queries.ts";
import { PageReview } from "../pages/page-review.tsx";
import { Sheet } from "../pages/sheet.tsx";
import { forgetFirstSights } from "../pages/shown-pages.ts";
import { splitPatterns } from "../parts/patterns.ts";
import { fetchPicture } from "../parts/picture.tsx";
import { arrival, type Entry } from "./deeds.ts";
import { EmptyQueue } from "./empty-queue.tsx";
import { useFeed } from "./feed.ts";
import { QUEUE_NAMES, QueueTabs } from "./queue-tabs.tsx";
import { SearchStart } from "./search-start.tsx";
import { dossierQuery, glanceQuery, pagesQuery, type Subject } from "./subject.ts";

const HELD_READY = { singly: 6, sheet: 8 };

export function ReviewScreen(): ReactNode {
  const { params } = useRoute();
  const { judgedBy, preset } = useGenre();
  const tally = useDesk().pulse?.tally;
  const queue = (Object.keys(QUEUE_NAMES) as QueueName[]).find((name) => name === params.queue);
  useEffect(() => {
    if (queue || params.id || !tally) return;
    const start = judgedBy === "text" ? "search" : "sample";
    const due = tally.awaiting > 0 ? "sample" : tally.found > 0 || preset === "verse" ? "model" : start;
    go(addressOf("review", { queue: due }), { replace: true });
  });
  if (!queue && !params.id) return null;
  if (queue === "search" && !params.q)
    return (
      <>
        <QueueTabs queue={queue} />
        <SearchStart />
      </>
    );
  return <Queue key={`${queue} ${params.q}`} queue={queue} params={params} />;
}

function Queue({ queue, params }: { queue?: QueueName; params: Params }): ReactNode {
  const { name: genre, judgedBy } = useGenre();
  const { id, q } = params;
  const inSheets = judgedBy === "image" && queue === "model";
  const sheet = params.sheet?.split("-").map(Number);
  const subjectOf = (named: Pick<Entry, "id" | "page">): Subject => ({ genre, queue, id: named.id, page: named.page });
  const feed = useFeed({
    queue,
    patterns: q ? splitPatterns(q) : undefined,
    onScreen: sheet ?? arrival().entries.map(({ unit }) => unit),
    count: inSheets ? HELD_READY.sheet : HELD_READY.singly,
    async prepare(entry: Entry): Promise<unknown> {
      if (inSheets) return;
      const subject = subjectOf(entry);
      if (entry.page) fetchPicture({ id: entry.id, page: entry.page, side: 1024 }).catch(() => {});
      const content =
        judgedBy === "text"
          ? queries.prefetchQuery(glanceQuery(subject))
          : queries.prefetchQuery(pagesQuery(subject, [entry.unit]));
      return Promise.all([content, queries.ensureQueryData(dossierQuery(subject)).catch(() => {})]);
    },
  });
  const show = (next: Entry[], replace: boolean): void => {
    const entries = inSheets ? next : next.slice(0, 1);
    const place = inSheets
      ? { sheet: entries.map(({ unit }) => unit).join("-") }
      : { id: entries[0]?.id, page: entries[0]?.page?.toString() };
    go(addressOf("review", { genre, queue, q, ...place }), { replace, state: { entries } });
  };
  useEffect(() => {
    if (!id && !sheet && feed.upcoming.length > 0) show(feed.upcoming, true);
  });
  const moveOn = (units: number[]): void => {
    forgetFirstSights();
    show(feed.pass(units), false);
  };
  const backToSheet = (): void =>
    go(addressOf("review", { queue, sheet: params.sheet, box: params.box }), { state: { entries: arrival().entries } });

  let content: ReactNode;
  if (id) {
    const subject = subjectOf({ id, page: params.page ? Number(params.page) : undefined });
    const Review = judgedBy === "text" ? BookReview : PageReview;
    const onDone = sheet ? backToSheet : queue && ((unit: number) => moveOn([unit]));
    content = <Review key={`${id} ${params.page}`} subject={subject} onDone={onDone} onLeave={sheet && backToSheet} />;
  } else if (sheet) content = <Sheet key={params.sheet} units={sheet} onDone={() => moveOn(sheet)} />;
  else content = <EmptyQueue queue={queue as QueueName} feed={feed} />;
  return (
    <>
      <QueueTabs queue={queue} left={feed.total} />
      {content}
    </>
  );
}
