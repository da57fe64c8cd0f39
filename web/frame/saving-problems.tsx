import type { ReactNode } from "react";
import { counted } from "../../src/basics/wording.ts";
import { useOutbox } from "../api/outbox.ts";
import { useApp } from "./app-context.ts";

/** Says when verdicts cannot be saved, and what becomes of them. */
export function SavingProblems({ failure }: { failure?: Error }): ReactNode {
  const { outbox } = useApp();
  const { unsent, obstacle } = useOutbox(outbox);
  const waiting = unsent.filter(({ refusal }) => !refusal).length;
  const cause = obstacle ?? failure?.message;
  return (
    <div role="alert" className="banners">
      {cause && (
        <p>
          <span>
            {cause}{" "}
            {waiting > 0 && (
              <strong>
                This browser keeps {counted(waiting, "change")} and will send {waiting === 1 ? "it" : "them"} as soon as
                it can.
              </strong>
            )}
          </span>
        </p>
      )}
      {unsent
        .filter(({ refusal }) => refusal)
        .map((submission) => (
          <p key={submission.token}>
            <span>
              <strong>
                Your {submission.remark ? "note" : "verdict"} on {submission.subject} was not saved.
              </strong>{" "}
              {submission.refusal}
            </span>
            <button type="button" onClick={() => outbox.keep({ ...submission, refusal: undefined })}>
              Send again
            </button>
            <button type="button" onClick={() => outbox.discard(submission.token)}>
              Discard
            </button>
          </p>
        ))}
    </div>
  );
}
