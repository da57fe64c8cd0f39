import type { UnitKindName } from "../../src/units/unit-kinds.ts";
import "./review.css";
import { type ReactNode, useEffect } from "react";
import type { QueueName } from "../../src/review/queues.ts";
import { queries } from "../api/queries.ts";
import { BookReview } from "../book/book-review.tsx";
import { useApp, useGenre } from "../frame/app-context.ts";
import { addressOf, go, type Params, useRoute } from "../frame/route.tsx";
import { PageReview } from "../pages/page-review.tsx";
import { Sheet } from "../pages/sheet.tsx";
import { forgetFirstSights } from "../pages/shown-pages.ts";
import { splitPatterns } from "../parts/patterns.ts";
import { fetchPicture } from "../parts/picture.tsx";
import { arrival, type Entry } from "./actions.ts";
import { EmptyQueue } from "./empty-queue.tsx";
import { useFeed } from "./feed.ts";
import { QUEUE_NAMES, QueueTabs } from "./queue-tabs.tsx";
import { SearchStart } from "./search-start.tsx";
import { detailsQuery, pagesQuery, previewQuery, type Subject } from "./subject.ts";

const HELD_READY = { singly: 6, sheet: 8 };

/** All in which reviewing books differs from reviewing pages. */
const UNIT_VIEWS = {
  item: {
    Review: BookReview,
    firstQueue: "search",
    hasSheets: false,
    prefetch: (subject: Subject) => queries.prefetchQuery(previewQuery(subject)),
  },
  page: {
    Review: PageReview,
    firstQueue: "sample",
    hasSheets: true,
    prefetch: (subject: Subject, unit: number) => queries.prefetchQuery(pagesQuery(subject, [unit])),
  },
} as const satisfies Record<UnitKindName, object>;

export function ReviewScreen(): ReactNode {
  const { params } = useRoute();
  const { countedBy, preset } = useGenre();
  const tally = useApp().pulse?.tally;
  const queue = (Object.keys(QUEUE_NAMES) as QueueName[]).find((name) => name === params.queue);
  useEffect(() => {
    if (queue || params.id || !tally) return;
    const start = UNIT_VIEWS[countedBy].firstQueue;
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
  const { name: genre, countedBy } = useGenre();
  const { Review, hasSheets, prefetch } = UNIT_VIEWS[countedBy];
  const { id, q } = params;
  const inSheets = hasSheets && queue === "model";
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
      return Promise.all([
        prefetch(subject, entry.unit),
        queries.ensureQueryData(detailsQuery(subject)).catch(() => {}),
      ]);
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
