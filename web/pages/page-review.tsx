import { useQuery } from "@tanstack/react-query";
import { lazy, type ReactNode, Suspense, useState } from "react";
import type { Box } from "../../src/formats/format.ts";
import { isWanted } from "../../src/labels/label.ts";
import type { ShownRegion } from "../../src/review/sheet.ts";
import { regionId } from "../../src/units/region-ids.ts";
import type { ReviewProps } from "../book/book-review.tsx";
import { Definition, Facts } from "../book/record.tsx";
import { useRoute } from "../frame/route.tsx";
import { VERDICT_NAMES } from "../parts/badge.tsx";
import { KeyButton } from "../parts/key-button.tsx";
import { Empty, Problem } from "../parts/states.tsx";
import { type Action, useActions } from "../review/actions.ts";
import { Dispute, History, Standing } from "../review/history.tsx";
import { circumstancesOf } from "../review/judgement.ts";
import { detailsQuery, type UnitDetails } from "../review/subject.ts";
import { type Opinion, VerdictBar } from "../review/verdict-bar.tsx";
import { nameOf, useShownPages } from "./shown-pages.ts";

const BoxEditor = lazy(() => import("./box-editor.tsx"));

export function PageReview(props: ReviewProps): ReactNode {
  const { data: details, error } = useQuery(detailsQuery(props.subject));
  return details ? (
    <Page {...props} details={details} />
  ) : (
    error && <Empty title="This page cannot be shown">{error.message}</Empty>
  );
}

function Page({ subject, details, onDone, onLeave }: ReviewProps & { details: UnitDetails }): ReactNode {
  const { pages: [page] = [], error } = useShownPages(subject, [details.unit]);
  const { act } = useActions();
  const [selected, select] = useState(useRoute().params.box);
  const boxes = page?.regions.filter(({ verdict }) => verdict !== "no") ?? [];
  const object = nameOf(details);
  const record = (verb: string, judgements: Action["judgements"], reversal?: Action["reversal"]): void =>
    act({
      verb,
      object,
      reversal,
      judgements: judgements.map((judgement) => ({ ...circumstancesOf(subject, details), ...judgement })),
    });

  const place = (box: Box, old?: ShownRegion): void => {
    const id = regionId(details.id, details.page ?? 1, box);
    if (!old) record("Box drawn", [{ id, verdict: "yes" }]);
    else if (id !== old.id) {
      const restored = old.isOwn ? [{ id: old.id, verdict: "yes" as const }] : [];
      record(
        "Box moved",
        [{ id: old.id, box, isMove: true, verdict: "yes" }],
        [{ id, verdict: "withdrawn" }, ...restored],
      );
    }
    select(id);
  };
  // A slip of the hand is withdrawn. Only saying no to the model's box, or another's, should teach the model.
  const remove = ({ id, isOwn, score }: ShownRegion): void =>
    isOwn && score === undefined
      ? record("Box removed", [{ id, verdict: "withdrawn" }], [{ id, verdict: "yes" }])
      : record("Box removed", [{ id, verdict: "no" }]);
  const judge = (opinion: Opinion): void => {
    const accepted = isWanted(opinion.verdict) ? boxes.filter(({ verdict }) => !verdict) : [];
    record(VERDICT_NAMES[opinion.verdict], [
      ...accepted.map(({ id }) => ({ id, verdict: "yes" as const })),
      { id: details.id, page: details.page, ...opinion },
    ]);
    onDone?.(details.unit);
  };
  const skip = (): void => {
    record("Skipped", []);
    onDone?.(details.unit);
  };
  return (
    <>
      <div className="page-review">
        <div className="page-view">
          <Problem of={error} />
          <Suspense>
            {page && (
              <BoxEditor {...{ page, boxes, selected, onLeave }} onSelect={select} onPlace={place} onRemove={remove} />
            )}
          </Suspense>
        </div>
        {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the arrow keys scroll it */}
        <aside className="margin" aria-label="About this page" tabIndex={0}>
          <header>
            <h1>{object}</h1>
            <Standing details={details} />
            <p className="muted">Your verdict is on the whole page. Yes also accepts the boxes as they stand.</p>
          </header>
          <Dispute details={details} isSettling={subject.queue === "conflicts"} />
          <Definition />
          <Facts details={details} />
          <History details={details} />
        </aside>
      </div>
      <VerdictBar of="page" onJudge={page && judge}>
        {onDone && !onLeave && (
          <KeyButton name="s" onPress={skip}>
            Skip
          </KeyButton>
        )}
      </VerdictBar>
    </>
  );
}
