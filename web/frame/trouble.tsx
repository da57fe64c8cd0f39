import type { ReactNode } from "react";
import { counted } from "../../src/basics/wording.ts";
import { useOutbox } from "../api/outbox.ts";
import { useApp } from "./app-context.ts";

/** Says when verdicts cannot be saved, and what becomes of them. */
export function Trouble({ failure }: { failure?: Error }): ReactNode {
  const { outbox } = useApp();
  const { letters, obstacle } = useOutbox(outbox);
  const waiting = letters.filter(({ refusal }) => !refusal).length;
  const cause = obstacle ?? failure?.message;
  return (
    <div role="alert" className="trouble">
      {cause && (
        <p>
          <span>
            {cause}{" "}
            {waiting > 0 && (
              <strong>
                This browser keeps {counted(waiting, "verdict")} and will send {waiting === 1 ? "it" : "them"} as soon
                as it can.
              </strong>
            )}
          </span>
        </p>
      )}
      {letters
        .filter(({ refusal }) => refusal)
        .map((letter) => (
          <p key={letter.token}>
            <span>
              <strong>Your verdict on {letter.judgements[0].id} was not saved.</strong> {letter.refusal}
            </span>
            <button type="button" onClick={() => outbox.keep({ ...letter, refusal: undefined })}>
              Send again
            </button>
            <button type="button" onClick={() => outbox.discard(letter.token)}>
              Discard
            </button>
          </p>
        ))}
    </div>
  );
}
