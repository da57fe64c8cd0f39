import "./book.css";
import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import type { Place } from "../../src/discovery/review/excerpts.ts";
import { takeFocus, useKeys } from "../frame/keys.ts";
import { VERDICT_NAMES } from "../parts/badge.tsx";
import { KeyButton } from "../parts/key-button.tsx";
import { MatchedTitle } from "../parts/marked-text.tsx";
import { Empty, Problem, Waiting } from "../parts/states.tsx";
import { arrival, useDeeds } from "../review/deeds.ts";
import { Dispute, Standing } from "../review/history.tsx";
import { circumstancesOf } from "../review/judgement.ts";
import { type Dossier, dossierQuery, glanceQuery, type Subject } from "../review/subject.ts";
import { type Opinion, VerdictBar } from "../review/verdict-bar.tsx";
import { Excerpts } from "./excerpts.tsx";
import { Reader, type Reading } from "./reader.tsx";
import { Record } from "./record.tsx";

export interface ReviewProps {
  subject: Subject;
  /** Moves on in the queue. An item that was opened by itself has none, and stays. */
  onDone?: (unit: number) => void;
  onLeave?: () => void;
}

export function BookReview({ subject, onDone }: ReviewProps): ReactNode {
  const { data: dossier, error } = useQuery(dossierQuery(subject));
  const { data: glance, error: unreadable } = useQuery(glanceQuery(subject));
  const { act } = useDeeds();
  const [reading, setReading] = useState<Reading>();
  if (!dossier) return error && <Empty title="This book cannot be shown">{error.message}</Empty>;
  const finish = (opinion?: Opinion): void => {
    act({
      verb: opinion ? VERDICT_NAMES[opinion.verdict] : "Skipped",
      object: (dossier.title ?? dossier.id).slice(0, 200),
      judgements: opinion ? [{ id: dossier.id, ...opinion, ...circumstancesOf(subject, dossier) }] : [],
    });
    onDone?.(dossier.unit);
  };
  const read = (at: Place, isSearching = false): void => setReading({ at, isSearching });
  return (
    <>
      <div className="book" data-reading={reading !== undefined}>
        <article ref={takeFocus} tabIndex={-1} aria-label={dossier.title ?? dossier.id}>
          <Heading dossier={dossier} />
          <Dispute dossier={dossier} isSettling={subject.queue === "conflicts"} />
          <Problem of={unreadable} />
          {!glance && !unreadable && <Waiting on="Opening the book" />}
          {glance && !reading && <Excerpts glance={glance} onRead={read} />}
          {glance && reading && (
            <Reader id={dossier.id} glance={glance} reading={reading} onClose={() => setReading(undefined)} />
          )}
        </article>
        <Record subject={subject} dossier={dossier} />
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

function Heading({ dossier }: { dossier: Dossier }): ReactNode {
  const { title, id, author, year } = dossier;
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
        <Standing dossier={dossier} />
      </div>
    </header>
  );
}
