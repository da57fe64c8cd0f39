import { type ReactNode, useState } from "react";
import { jointDecisionIn, overrules } from "../../src/review/joint-decision.ts";
import type { Judgement } from "../api/outbox.ts";
import { VERDICT_NAMES } from "../parts/badge.tsx";
import { Dialog } from "../parts/dialog.tsx";
import { shownEntries, useActions } from "./actions.ts";
import type { Subject, UnitDetails } from "./subject.ts";

export type Opinion = Omit<Judgement, "unit">;

export interface Judging {
  /** Records what was said of the unit on the screen, and then calls `onward`. */
  record(verb: string, opinions: Opinion[], onward?: () => void): void;
  /** To be shown while a joint decision is about to be changed. */
  question: ReactNode;
}

export function provenanceOf(unit: number): Partial<Judgement> | undefined {
  return shownEntries().find((entry) => entry.unit === unit)?.provenance;
}

/** Someone who sees a conflict or a joint decision gives no opinion of their own, however they came to it. */
export function isDecidedJointly({ blind, verdict, standing }: UnitDetails): boolean {
  return !blind && (verdict === "conflict" || jointDecisionIn(standing) !== undefined);
}

export function useJudging({ queue }: Subject, details: UnitDetails, subject: string): Judging {
  const { act } = useActions();
  const [asked, setAsked] = useState<{ by: string; verdict: string; store: () => void }>();
  const { unit, blind } = details;
  const decision = jointDecisionIn(details.standing);
  // A sample may have drawn the unit since it was queued. The server then knows better.
  const provenance = blind && queue !== "sample" ? undefined : provenanceOf(unit);
  const joint = isDecidedJointly(details) || undefined;

  function record(verb: string, opinions: Opinion[], onward?: () => void): void {
    const store = (replaces?: string): void => {
      act({
        verb,
        subject,
        judgements: opinions.map((opinion) => ({
          ...provenance,
          ...opinion,
          unit,
          joint: joint || opinion.joint || undefined,
          replaces,
        })),
      });
      onward?.();
    };
    if (decision && decision.verdict !== "withdrawn" && opinions.some((opinion) => overrules(opinion, decision))) {
      setAsked({ by: decision.annotator, verdict: VERDICT_NAMES[decision.verdict], store: () => store(decision.id) });
    } else store();
  }

  const close = (): void => setAsked(undefined);
  const change = (): void => {
    close();
    asked?.store();
  };
  const question = asked && (
    <Dialog title="Change the joint decision?" onClose={close}>
      <div className="stack">
        <p>
          {asked.by} has recorded “{asked.verdict}” as the joint decision. Your verdict would replace it for everyone.
        </p>
        <div className="actions">
          <button type="button" onClick={close}>
            Keep it
          </button>
          <button type="button" className="primary" onClick={change}>
            Change it
          </button>
        </div>
      </div>
    </Dialog>
  );
  return { record, question };
}
