import "./book.css";
import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import type { Place } from "../../src/review/excerpts.ts";
import { takeFocus, useKeys } from "../frame/keys.ts";
import { VERDICT_NAMES } from "../parts/badge.tsx";
import { KeyButton } from "../parts/key-button.tsx";
import { MatchedTitle } from "../parts/marked-text.tsx";
import { Empty, Problem, Waiting } from "../parts/states.tsx";
import { arrival, useActions } from "../review/actions.ts";
import { Dispute, Standing } from "../review/history.tsx";
import { circumstancesOf } from "../review/judgement.ts";
import { detailsQuery, previewQuery, type Subject, type UnitDetails } from "../review/subject.ts";
import { type Opinion, VerdictBar } from "../review/verdict-bar.tsx";
import { Excerpts } from "./excerpts.tsx";
import { Reader, type ReaderPosition } from "./reader.tsx";
import { Record } from "./record.tsx";

export interface ReviewProps {
  subject: Subject;
  /** Moves on in the queue. An item that was opened by itself has none, and stays. */
  onDone?: (unit: number) => void;
  onLeave?: () => void;
}

export function BookReview({ subject, onDone }: ReviewProps): ReactNode {
  const { data: details, error } = useQuery(detailsQuery(subject));
  const { data: preview, error: unreadable } = useQuery(previewQuery(subject));
  const { act } = useActions();
  const [reading, setReading] = useState<ReaderPosition>();
  if (!details) return error && <Empty title="This book cannot be shown">{error.message}</Empty>;
  const finish = (opinion?: Opinion): void => {
    act({
      verb: opinion ? VERDICT_NAMES[opinion.verdict] : "Skipped",
      object: (details.title ?? details.id).slice(0, 200),
      judgements: opinion ? [{ id: details.id, ...opinion, ...circumstancesOf(subject, details) }] : [],
    });
    onDone?.(details.unit);
  };
  const read = (at: Place, isSearching = false): void => setReading({ at, isSearching });
  return (
    <>
      <div className="book" data-reading={reading !== undefined}>
        <article ref={takeFocus} tabIndex={-1} aria-label={details.title ?? details.id}>
          <Heading details={details} />
          <Dispute details={details} isSettling={subject.queue === "conflicts"} />
          <Problem of={unreadable} />
          {!preview && !unreadable && <Waiting on="Opening the book" />}
          {preview && !reading && <Excerpts preview={preview} onRead={read} />}
          {preview && reading && (
            <Reader id={details.id} preview={preview} reading={reading} onClose={() => setReading(undefined)} />
          )}
        </article>
        <Record subject={subject} details={details} />
      </div>
      <VerdictBar of="book" onJudge={finish}>
        {onDone && (
          <KeyButton name="s" onPress={() => finish()}>
            Skip
          </KeyButton>
        )}
      </VerdictBar>
    </>
  );
}

function Heading({ details }: { details: UnitDetails }): ReactNode {
  const { title, id, author, year } = details;
  const [isWhole, setWhole] = useState(false);
  const [isCut, setCut] = useState(false);
  const matched = arrival().entries[0]?.matched;
  useKeys({ t: () => setWhole(!isWhole) });
  const measure = (heading: HTMLElement | null): void => {
    if (heading && heading.scrollHeight > heading.clientHeight + 4) setCut(true);
  };
  return (
    <header>
      <h1 ref={measure} dir="auto" data-whole={isWhole} tabIndex={isWhole ? 0 : undefined}>
        <MatchedTitle title={title ?? id} matched={matched} />
      </h1>
      <div className="byline">
        <p>{[author, year].filter(Boolean).join(" · ")}</p>
        {isCut && (
          <button type="button" className="quiet" aria-expanded={isWhole} onClick={() => setWhole(!isWhole)}>
            Whole title <kbd>T</kbd>
          </button>
        )}
        <Standing details={details} />
      </div>
    </header>
  );
}
